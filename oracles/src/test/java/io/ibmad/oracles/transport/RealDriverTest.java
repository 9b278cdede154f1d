package io.ibmad.oracles.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Repository;
import io.ibmad.oracles.support.Result;
import io.ibmad.oracles.support.Tools;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

/**
 * Boots Linux once with {@code scripts/on-soft-ib}, runs the checks there, and reports each as a test. {@code
 * -Dchecks=REGEX} runs only those whose names contain a match. The guest's output is kept in {@code
 * target/real-driver.log}.
 */
class RealDriverTest {
    private static final List<Class<?>> SUITES =
            List.of(FabricChecks.class, BlockedSmpChecks.class, RealDriverChecks.class, RoceChecks.class);
    private static final int LIMIT_MINUTES = 30;

    /**
     * Builds the archive in a copy of the checkout, so as not to touch our jars, and unpacks it. Beside it is a directory
     * with the only two programs that its launcher may need.
     */
    private static final String BUILD_AND_UNPACK = """
            set -e
            mkdir -p "$1" && rm -rf "$1"/{*/src,ibmad-cli/target/{lib,*.tar.gz},unpacked,path}
            cp -a --parents *.md deploy docs scripts .mvn pom.xml */pom.xml ibmad-*/src/main ibmad-cli/src/archive "$1"
            cd "$1"
            mvn -B -q -Prelease -Dmaven.test.skip=true -pl ibmad-cli -am package
            mkdir unpacked path
            tar -xzf ibmad-cli/target/*.tar.gz -C unpacked --strip-components=1
            ln -s "$(command -v bash)" "$(command -v readlink)" path
            """;

    private record Check(Class<?> suite, Method method) {
        String name() {
            return method.getName();
        }
    }

    @TestFactory
    @Timeout(value = LIMIT_MINUTES + 10, unit = TimeUnit.MINUTES)
    Stream<DynamicTest> onTheRealDriver() throws IOException {
        String pattern = System.getProperty("checks", ".");
        Result result = inGuest(Command.java(RealDriverTest.class, pattern));
        List<String> reports = List.of(result.out().split("(?m)^(?=CHECK )"));
        return checks(pattern).stream()
                .map(Check::name)
                .map(name -> dynamicTest(name, () -> {
                    String report = reports.stream()
                            .filter(each -> each.startsWith("CHECK " + name + "\n"))
                            .findFirst()
                            .orElse("It never ran: " + result.err());
                    assertThat(report).containsPattern("(?m)^PASSED in ");
                }));
    }

    @Test
    @Tag("slow")
    @Timeout(value = LIMIT_MINUTES + 10, unit = TimeUnit.MINUTES)
    void tenThousandCyclesLeakNothing() throws IOException {
        assertThat(inGuest(Command.java(ManyCycles.class)).output()).contains("PASSED");
    }

    static final class ManyCycles {
        static void main() throws InterruptedException {
            RealDriverChecks checks = new RealDriverChecks();
            checks.openBoth();
            checks.openAndClose(10_000);
            System.out.println("PASSED");
        }
    }

    private static Result inGuest(Command command) throws IOException {
        Stream.of("qemu-system-x86_64", "rdma", "apt-get", "gcc", "make", "mvn", "ibsim", "opensm", "saquery")
                .forEach(Tools::require);
        Path target = Repository.root().resolve("oracles/target");
        Path checkout = target.resolve("checkout");
        Map<String, String> settings = Map.of(
                "JAVA_HOME", System.getProperty("java.home"),
                "RIK_TIMEOUT", String.valueOf(LIMIT_MINUTES * 60),
                "OPENSM_ARGS", "-t 10000");
        Command.tool("bash", "-c", BUILD_AND_UNPACK, "bash", checkout.toString())
                .in(Repository.root())
                .with(settings)
                .within(Duration.ofMinutes(8))
                .run()
                .output();
        Path topology = Repository.fabric("8-hosts.topo");

        List<String> words = new ArrayList<>(List.of(topology.toString()));
        words.addAll(command.words());
        Result result = Command.of(Repository.script("on-soft-ib"), words.toArray(String[]::new))
                .in(checkout)
                .with(settings)
                .within(Duration.ofMinutes(LIMIT_MINUTES + 1))
                .run();
        Files.writeString(target.resolve("real-driver.log"), result.out() + result.err());
        return result;
    }

    /** Runs in the guest, where starting JUnit itself would take longer than most checks. */
    static void main(String[] pattern) throws ReflectiveOperationException {
        for (Check check : checks(pattern[0])) {
            System.out.println("CHECK " + check.name());
            long start = System.nanoTime();
            try {
                run(check);
                System.out.println("PASSED in "
                        + Duration.ofNanos(System.nanoTime() - start).toMillis() + " ms");
            } catch (InvocationTargetException e) {
                e.getCause().printStackTrace(System.out);
                System.out.println("Packets dropped so far:\n" + Guest.cTool("soft-ib drops"));
            }
        }
    }

    private static void run(Check check) throws ReflectiveOperationException {
        Object suite = check.suite().getDeclaredConstructor().newInstance();
        for (Method before : methods(check.suite(), BeforeEach.class)) {
            before.invoke(suite);
        }
        try {
            check.method().invoke(suite);
        } finally {
            for (Method after : methods(check.suite(), AfterEach.class)) {
                after.invoke(suite);
            }
        }
    }

    private static List<Check> checks(String pattern) {
        return SUITES.stream()
                .flatMap(suite -> methods(suite, Test.class).stream().map(method -> new Check(suite, method)))
                .filter(check -> check.name().matches(".*(" + pattern + ").*"))
                .toList();
    }

    /** Those with an {@link Order} come last, because they disturb the fabric. */
    private static List<Method> methods(Class<?> suite, Class<? extends Annotation> annotation) {
        return Stream.of(suite, suite.getSuperclass())
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(annotation))
                .sorted(Comparator.comparingInt((Method method) -> method.isAnnotationPresent(Order.class)
                                ? method.getAnnotation(Order.class).value()
                                : 0)
                        .thenComparing(Method::getName))
                .toList();
    }
}
