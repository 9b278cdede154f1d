<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ibmad</groupId>
    <artifactId>ibmad-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>examples</artifactId>
  <description>A small program for each common job, and the check that the docs' snippets compile. Not published.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-report</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-micrometer</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ibmad</groupId>
      <artifactId>ibmad-junit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
