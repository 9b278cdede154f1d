<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ibmad</groupId>
    <artifactId>ibmad-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ibmad-api</artifactId>
  <description>Queries, discovers and monitors an InfiniBand fabric.</description>

  <dependencies>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-ffm</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
