package dev.deckle.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Something that a server's process holds, as {@code jcmd} or Linux reports it. */
enum Gauge {
    HEAP_MB("heap +total .*?used (\\d+)K", 4),
    METASPACE_MB("Metaspace +used (\\d+)K", 2),
    /** The JIT goes on compiling what is seldom run. */
    CODE_MB("Code \\(reserved=\\d+KB, committed=(\\d+)KB", 16),
    DIRECT_MB("Other \\(reserved=\\d+KB, committed=(\\d+)KB", 2),
    /** What the JVM has allocated for itself. */
    MALLOC_MB("malloc[:=] ?(\\d+)KB", 16),
    /** The heap is resident from the start, so this shows ND4J's, SQLite's and Zstandard's memory too. */
    RSS_MB("VmRSS:\\s+(\\d+) kB", 48),
    THREADS("Threads:\\s+(\\d+)", 4),
    OPEN_FILES("Open files: (\\d+)", 4);

    static final List<String> JAVA_OPTIONS = List.of(
            "-Xms1g",
            "-Xmx1g",
            "-XX:+UseG1GC",
            "-XX:+AlwaysPreTouch",
            "-XX:NativeMemoryTracking=summary",
            "-XX:+ExitOnOutOfMemoryError");

    private final Pattern figure;

    /** The most by which it rises where nothing leaks. */
    final double noise;

    Gauge(String figure, double noise) {
        this.figure = Pattern.compile(figure);
        this.noise = noise;
    }

    /** Reads every gauge, after a full collection. */
    static Map<Gauge, Double> readAll(ProcessHandle process) throws IOException {
        Path folder = Path.of("/proc", Long.toString(process.pid()));
        String report = jcmd(process, "GC.run\nGC.heap_info\nVM.native_memory summary")
                + Files.readString(folder.resolve("status"));
        try (Stream<Path> files = Files.list(folder.resolve("fd"))) {
            report += "Open files: " + files.count();
        }
        Map<Gauge, Double> readings = new EnumMap<>(Gauge.class);
        for (Gauge gauge : values()) {
            Matcher found = gauge.figure.matcher(report);
            assertThat(found.find()).as("%s in %s", gauge, report).isTrue();
            readings.put(
                    gauge, Double.parseDouble(found.group(1)) / (gauge.name().endsWith("_MB") ? 1024 : 1));
        }
        return readings;
    }

    private static String jcmd(ProcessHandle process, String commands) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process tool = new ProcessBuilder(jcmd, Long.toString(process.pid()), commands)
                .redirectErrorStream(true)
                .start();
        return new String(tool.getInputStream().readAllBytes(), UTF_8);
    }
}
