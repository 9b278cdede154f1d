<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ibmad</groupId>
    <artifactId>ibmad-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ibmad-codec</artifactId>
  <description>InfiniBand management values and their encodings.</description>
</project>
