package io.ibmad.internal.sim.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Lets several faults override one value. The newest fault's value shows. They may end in any order, and after the last
 * the value is what it was before the first.
 */
public final class Overrides {
    private final Map<Object, List<Layer>> stacks = new HashMap<>();

    private static final class Layer {
        Runnable restoreWhatIsBeneath;

        Layer(Runnable restoreWhatIsBeneath) {
            this.restoreWhatIsBeneath = restoreWhatIsBeneath;
        }
    }

    /**
     * Changes a value, until the returned action is run.
     *
     * @param what is equal for all overrides of the same value
     */
    public <T> Runnable apply(Object what, T before, T after, Consumer<T> setter) {
        List<Layer> stack = stacks.computeIfAbsent(what, _ -> new ArrayList<>());
        Layer layer = new Layer(() -> setter.accept(before));
        stack.add(layer);
        setter.accept(after);
        return () -> {
            int index = stack.indexOf(layer);
            stack.remove(index);
            if (index == stack.size()) {
                layer.restoreWhatIsBeneath.run();
            } else {
                stack.get(index).restoreWhatIsBeneath = layer.restoreWhatIsBeneath;
            }
        };
    }
}
