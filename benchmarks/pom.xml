<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.deckle</groupId>
    <artifactId>deckle-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>deckle-benchmarks</artifactId>
  <name>Deckle benchmarks</name>
  <description>Benchmarks of the engine.</description>

  <properties>
    <jmh.version>1.37</jmh.version>
    <options />
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.deckle</groupId>
      <artifactId>deckle-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- -Djmh='Records -p count=100000' runs JMH with those arguments, after the module is compiled. -->
    <profile>
      <id>run</id>
      <activation>
        <property>
          <name>jmh</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>-classpath %classpath org.openjdk.jmh.Main -foe true ${jmh}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- -Dtime=EveryName runs that class on one core, with any -Doptions='-Dnames=sort -Dlarge=10000'. -->
    <profile>
      <id>time</id>
      <activation>
        <property>
          <name>time</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>-classpath %classpath -XX:ActiveProcessorCount=1 -XX:+UseSerialGC -Xms3g -Xmx3g -XX:+AlwaysPreTouch -Xbatch ${options} dev.deckle.benchmarks.${time}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
