package io.ibmad.smp;

import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.Field;
import io.ibmad.link.PhysicalState;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Some fields of a port to change, leaving the rest as they are. Immutable. */
public final class PortChange {
    /** Changes nothing: the start of any other change. */
    public static final PortChange NONE = new PortChange(Map.of(), null, false);

    /** Switches the port off. */
    public static final PortChange DISABLE = NONE.with(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED.code());

    /** Makes the port look for its peer again. A link that is up drops, and a disabled port is switched on. */
    public static final PortChange RESET = NONE.with(PortInfo.PHYSICAL_STATE, PhysicalState.POLLING.code());

    private final Map<Field<PortInfo>, Long> values;
    private final @Nullable Boolean fdr10;
    private final boolean forced;

    private PortChange(Map<Field<PortInfo>, Long> values, @Nullable Boolean fdr10, boolean forced) {
        this.values = values;
        this.fdr10 = fdr10;
        this.forced = forced;
    }

    /** This change and one more field, whose value must fit it. */
    public PortChange with(Field<PortInfo> field, long value) {
        PortInfo.TYPE.builder().set(field, value);
        Map<Field<PortInfo>, Long> more = new HashMap<>(values);
        more.put(field, value);
        return new PortChange(more, fdr10, forced);
    }

    /** This change, also enabling or disabling FDR10, which is no field of PortInfo. */
    public PortChange withFdr10(boolean enabled) {
        return new PortChange(values, enabled, forced);
    }

    /** Returns this change, allowed even if it may cut off the node, so that no later request could undo it. */
    public PortChange forced() {
        return new PortChange(values, fdr10, true);
    }

    /** Whether the change is {@link #forced}. */
    public boolean isForced() {
        return forced;
    }

    /** Whether the change sets this field. */
    public boolean sets(Field<PortInfo> field) {
        return values.containsKey(field);
    }

    /** Whether FDR10 is to be enabled; empty if it stays as it is. */
    public Optional<Boolean> fdr10() {
        return Optional.ofNullable(fdr10);
    }

    /** Returns {@code port} with this change's fields. */
    public PortInfo applyTo(PortInfo port) {
        AttributeBuilder<PortInfo> changed = port.toBuilder();
        values.forEach(changed::set);
        return changed.build();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PortChange change
                && values.equals(change.values)
                && fdr10().equals(change.fdr10())
                && forced == change.forced;
    }

    @Override
    public int hashCode() {
        return Objects.hash(values, fdr10, forced);
    }

    /** Lists what changes, with a new M_Key hidden. */
    @Override
    public String toString() {
        PortInfo changed = applyTo(PortInfo.TYPE.builder().build());
        StringJoiner text = new StringJoiner(", ", "PortChange[", forced ? "] forced" : "]");
        PortInfo.TYPE.fields().stream()
                .filter(this::sets)
                .forEach(field -> text.add(field + "=" + changed.print(field, false)));
        fdr10().ifPresent(enabled -> text.add("FDR10=" + enabled));
        return text.toString();
    }
}
