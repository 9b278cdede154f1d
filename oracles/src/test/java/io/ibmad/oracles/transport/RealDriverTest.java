package io.ibmad.oracles.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Repository;
import io.ibmad.oracles.support.Result;
import io.ibmad.oracles.support.Tools;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

/** Boots Linux under QEMU once, runs {@link RealDriverChecks} there, and reports each check as a test. */
class RealDriverTest {
    @TestFactory
    Stream<DynamicTest> onTheRealDriver() {
        Stream.of("qemu-system-x86_64", "rdma", "ibstat", "apt-get").forEach(Tools::require);
        String[] guest = Command.java(RealDriverTest.class).words().toArray(String[]::new);
        Result result = Command.of(Repository.script("run-in-kernel"), guest)
                .within(Duration.ofMinutes(4))
                .run();
        List<String> reports = List.of(result.out().split("(?m)^(?=CHECK )"));
        return checks().stream()
                .map(Method::getName)
                .map(name -> dynamicTest(name, () -> {
                    String report = reports.stream()
                            .filter(each -> each.startsWith("CHECK " + name + "\n"))
                            .findFirst()
                            .orElse("It never ran: " + result.err());
                    assertThat(report).endsWith("\nPASSED\n");
                }));
    }

    @Test
    @Tag("slow")
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void tenThousandCyclesLeakNothing() {
        Stream.of("qemu-system-x86_64", "rdma", "apt-get").forEach(Tools::require);
        String[] guest = Command.java(ManyCycles.class).words().toArray(String[]::new);
        Command run = Command.of(Repository.script("run-in-kernel"), guest)
                .with(Map.of("RIK_TIMEOUT", "1500"))
                .within(Duration.ofMinutes(28));
        assertThat(run.run().output()).contains("PASSED");
    }

    static final class ManyCycles {
        static void main() throws InterruptedException {
            RealDriverChecks checks = new RealDriverChecks();
            checks.openBoth();
            checks.openAndClose(10_000);
            System.out.println("PASSED");
        }
    }

    /** Runs in the guest, where starting JUnit itself would take longer than the checks. */
    static void main() throws IllegalAccessException {
        for (Method check : checks()) {
            System.out.println("CHECK " + check.getName());
            RealDriverChecks checks = new RealDriverChecks();
            checks.openBoth();
            try {
                check.invoke(checks);
                System.out.println("PASSED");
            } catch (InvocationTargetException e) {
                e.getCause().printStackTrace(System.out);
            } finally {
                checks.closeBoth();
            }
        }
    }

    private static List<Method> checks() {
        return Stream.of(TransportContract.class, RealDriverChecks.class)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(Test.class))
                .sorted(Comparator.comparing((Method method) -> method.isAnnotationPresent(Order.class))
                        .thenComparing(Method::getName))
                .toList();
    }
}
