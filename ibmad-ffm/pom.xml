<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ibmad</groupId>
    <artifactId>ibmad-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ibmad-ffm</artifactId>
  <description>The MAD transport, and its implementation on the Linux umad device.</description>

  <dependencies>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-codec</artifactId>
    </dependency>
  </dependencies>
</project>
