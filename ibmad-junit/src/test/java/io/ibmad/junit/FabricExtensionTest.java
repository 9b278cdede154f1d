package io.ibmad.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.smp.NodeInfo;
import io.ibmad.testkit.MadFault;
import io.ibmad.testkit.NodeFault;
import io.ibmad.testkit.SimulatedFabric;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs users' test classes, some of which fail on purpose, and looks at what JUnit made of them. */
@Timeout(60)
class FabricExtensionTest {
    private static final String SAMPLE = "run by the enclosing test";

    private static List<Throwable> failuresOf(Class<?> sample, int tests) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(sample))
                                .configurationParameter("junit.jupiter.conditions.deactivate", "*.DisabledCondition")
                                .build(),
                        listener);
        assertThat(listener.getSummary().getTestsStartedCount()).isEqualTo(tests);
        return listener.getSummary().getFailures().stream()
                .map(TestExecutionSummary.Failure::getException)
                .toList();
    }

    @Disabled(SAMPLE)
    @ExtendWith(FabricExtension.class)
    static class Sharing {
        static final Set<Fabric> SEEN = new HashSet<>();
        private final SimulatedFabric constructed;
        private Fabric prepared;

        Sharing(SimulatedFabric sim) {
            constructed = sim;
        }

        @BeforeEach
        void prepare(Fabric fabric) {
            prepared = fabric;
        }

        @RepeatedTest(2)
        void leavesASubscriptionOnAHeldClock(SimulatedFabric sim, Fabric fabric) {
            assertThat(sim).isSameAs(constructed);
            assertThat(fabric).isSameAs(prepared);
            assertThat(sim.log().count()).isZero();
            SEEN.add(fabric);
            fabric.administration().subscribe(_ -> {});
            sim.clock().hold();
        }
    }

    @Test
    void eachTestHasOneFabricOfItsOwnWhichIsClosedWhateverItsState() {
        assertThat(failuresOf(Sharing.class, 2)).isEmpty();
        assertThat(Sharing.SEEN)
                .hasSize(2)
                .allSatisfy(fabric -> assertThatThrownBy(fabric::discover).isInstanceOf(FabricClosedException.class));
    }

    @Disabled(SAMPLE)
    static class Failing {
        @RegisterExtension
        static final FabricExtension EXTENSION = FabricExtension.of(
                        () -> SimulatedFabric.builder().fatTree(4).seed(42).build())
                .openedWith(settings -> settings.attempts(1).mKey(0x5ec2e7));

        @Test
        void timesOut(SimulatedFabric sim, Fabric fabric) {
            try (var _ = sim.set(NodeFault.silent(sim.node(3)))) {
                fabric.subnet().get(NodeInfo.TYPE, new Lid(3));
            }
        }
    }

    @Test
    void aFailureKeepsItsTypeAndPrintsTheSeedTheFaultsAndTheLastMadsButNoKey() {
        assertThat(failuresOf(Failing.class, 1))
                .singleElement(InstanceOfAssertFactories.THROWABLE)
                .isInstanceOf(MadTimeoutException.class)
                .hasStackTraceContaining("with seed 42, after 1 s")
                .hasStackTraceContaining("set at 0 s, ended at 1 s, 1 strike")
                .hasStackTraceContaining("LID 1 > 3 Subn Get(NodeInfo): timed out after 1 s")
                .satisfies(failure -> assertThat(failure.getSuppressed()[0]).hasMessageNotContaining("5ec2e7"));
    }

    @Disabled(SAMPLE)
    @ExtendWith(FabricExtension.class)
    static class Hanging {
        @Test
        @Timeout(value = 100, unit = TimeUnit.MILLISECONDS)
        void waitsOnAHeldClock(SimulatedFabric sim, Fabric fabric) {
            sim.clock().hold();
            fabric.perfCounters(3, 1);
        }
    }

    @Test
    void aTestThatHangsIsReportedToo() {
        assertThat(failuresOf(Hanging.class, 1))
                .singleElement(InstanceOfAssertFactories.THROWABLE)
                .isInstanceOf(TimeoutException.class)
                .hasStackTraceContaining("with seed 0, after 0 s");
    }

    @Disabled(SAMPLE)
    @ExtendWith(FabricExtension.class)
    static class FailingAround {
        @BeforeEach
        @AfterEach
        void readsNobody(Fabric fabric) {
            fabric.perfCounters(999, 1);
        }

        @Test
        void isNeverReached() {
            throw new AssertionError();
        }
    }

    @Test
    void soAreFailuresBeforeAndAfterATest() {
        assertThat(failuresOf(FailingAround.class, 1))
                .singleElement(InstanceOfAssertFactories.THROWABLE)
                .hasStackTraceContaining("after 3 s\n")
                .hasStackTraceContaining("after 6 s\n");
    }

    @Disabled(SAMPLE)
    @ExtendWith(FabricExtension.class)
    static class ForAll {
        @BeforeAll
        static void prepare(SimulatedFabric sim) {
            sim.set(MadFault.lost());
        }

        @Test
        void isNeverReached() {
            throw new AssertionError();
        }
    }

    @Test
    void aFabricForAllTestsIsRefused() {
        assertThat(failuresOf(ForAll.class, 0))
                .singleElement(InstanceOfAssertFactories.THROWABLE)
                .hasMessageContaining("Ask for it in a @BeforeEach method");
    }
}
