package io.ibmad.internal.survey;

import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.Engine;
import io.ibmad.smp.PortCapability;
import io.ibmad.topology.Port;
import io.ibmad.transport.LocalPort;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Knows where subnet managers run, and keeps a question from them that could end them. Thread-safe. */
public final class Managers {
    private final Engine engine;
    private volatile boolean vendorClassIsServed;

    Managers(Engine engine) {
        this.engine = engine;
    }

    /** Whether a subnet manager runs at an end port. Without PortInfo, only the one that the local port knows of is found. */
    public static boolean isAt(Port end, LocalPort local) {
        return end.portInfo()
                .map(info -> info.has(PortCapability.SM))
                .orElseGet(() -> end.lids().contains(local.smLid()));
    }

    /**
     * Asks ports in the vendor's class. ibsim hands that class to the programs on a node, and OpenSM crashes on it. So
     * there a manager's node is asked only once another device has answered, which shows that the test kit is behind
     * ibsim's library.
     */
    <T> Map<Port, Outcome<T>> askLast(List<Port> ports, Function<List<Port>, Map<Port, Outcome<T>>> ask) {
        LocalPort local = engine.targets().localPort();
        if (vendorClassIsServed || !local.adapter().equals("ibsim0")) {
            return ask.apply(ports);
        }
        Predicate<Port> hasManager = port -> isAt(port.endPort(), local);
        List<Port> managers = ports.stream().filter(hasManager).toList();
        Map<Port, Outcome<T>> answers = new LinkedHashMap<>(
                ask.apply(ports.stream().filter(hasManager.negate()).toList()));
        if (answers.values().stream().anyMatch(Outcome::isSuccess)) {
            vendorClassIsServed = true;
            answers.putAll(ask.apply(managers));
        } else {
            managers.forEach(port -> answers.put(
                    port,
                    new Outcome.Failure<>(new NotFoundException(
                            "ask in the vendor's class",
                            port.toString(),
                            "on ibsim that would crash its subnet manager",
                            "Use a real fabric, or ibmad simulate"))));
        }
        return answers;
    }
}
