package io.ibmad.junit;

import io.ibmad.Fabric;
import io.ibmad.FabricBuilder;
import io.ibmad.testkit.SimulatedFabric;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/**
 * Gives each test a new {@link SimulatedFabric} and a {@link Fabric} that is open on it, as parameters of the test, of
 * its constructor, or of its {@code @BeforeEach} and {@code @AfterEach} methods. It closes the fabric afterwards. A
 * failure carries the simulated fabric's {@linkplain SimulatedFabric#report report} as a suppressed exception.
 *
 * <p>Name it in {@code @ExtendWith} for a fat tree of 16 hosts. For anything else, keep one from {@link #of} in a static
 * field with {@code @RegisterExtension}.
 */
public final class FabricExtension
        implements ParameterResolver, TestExecutionExceptionHandler, LifecycleMethodExecutionExceptionHandler {
    private static final int DEFAULT_HOSTS = 16;

    private final Supplier<SimulatedFabric> simulation;
    private final UnaryOperator<FabricBuilder> settings;

    /** Supplies a fat tree of 16 hosts, and opens it with the default settings. */
    public FabricExtension() {
        this(() -> SimulatedFabric.fatTree(DEFAULT_HOSTS), UnaryOperator.identity());
    }

    private FabricExtension(Supplier<SimulatedFabric> simulation, UnaryOperator<FabricBuilder> settings) {
        this.simulation = simulation;
        this.settings = settings;
    }

    /** Calls the supplier once for each test that asks for either parameter. */
    public static FabricExtension of(Supplier<SimulatedFabric> simulation) {
        return new FabricExtension(simulation, UnaryOperator.identity());
    }

    /** A copy that opens the fabric with these settings, such as {@code FabricBuilder::allowWrites}. */
    public FabricExtension openedWith(UnaryOperator<FabricBuilder> settings) {
        return new FabricExtension(simulation, settings);
    }

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == SimulatedFabric.class || type == Fabric.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (context.getTestMethod().isEmpty()) {
            throw new ParameterResolutionException("Each test has a fabric of its own, so there is none for "
                    + parameter.getDeclaringExecutable() + ". Ask for it in a @BeforeEach method.");
        }
        Fixture fixture = store(context)
                .getOrComputeIfAbsent(Fixture.class, _ -> new Fixture(simulation.get(), settings), Fixture.class);
        return parameter.getParameter().getType() == Fabric.class ? fixture.fabric() : fixture.sim;
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw withReport(context, failure);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw withReport(context, failure);
    }

    @Override
    public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw withReport(context, failure);
    }

    private Throwable withReport(ExtensionContext context, Throwable failure) {
        Fixture fixture = store(context).get(Fixture.class, Fixture.class);
        if (fixture != null) {
            failure.addSuppressed(new Report(fixture.sim.report()));
        }
        return failure;
    }

    private ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(this));
    }

    /** One test's fabric. JUnit closes it with the test's store; before 5.13 it did so only for a CloseableResource. */
    @SuppressWarnings("deprecation")
    private static final class Fixture implements AutoCloseable, ExtensionContext.Store.CloseableResource {
        final SimulatedFabric sim;
        private final UnaryOperator<FabricBuilder> settings;
        private @Nullable Fabric fabric;

        Fixture(SimulatedFabric sim, UnaryOperator<FabricBuilder> settings) {
            this.sim = sim;
            this.settings = settings;
        }

        synchronized Fabric fabric() {
            if (fabric == null) {
                fabric = settings.apply(Fabric.builder()).open(sim.port());
            }
            return fabric;
        }

        @Override
        public synchronized void close() {
            // Closing ends any subscription to traps, and on a held clock it would wait for ever for the answer.
            sim.clock().release();
            if (fabric != null) {
                fabric.close();
            }
        }
    }

    /** Carries the report wherever a failure's stack trace is shown. */
    private static final class Report extends Exception {
        private static final long serialVersionUID = 1;

        Report(String text) {
            super(text, null, false, false);
        }
    }
}
