<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ibmad</groupId>
    <artifactId>ibmad-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ibmad-report</artifactId>
  <description>A health report as one HTML page, with a picture of the fabric.</description>

  <dependencies>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
    </dependency>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-junit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
