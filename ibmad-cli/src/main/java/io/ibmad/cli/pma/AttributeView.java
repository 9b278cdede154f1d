package io.ibmad.cli.pma;

import io.ibmad.address.Lid;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.cli.json.Count;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.pma.Counter;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PmaCapability;
import io.ibmad.pma.PortCounters;
import io.ibmad.pma.PortCountersExtended;
import io.ibmad.pma.detail.PortSamplesControl;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One performance attribute as perfquery shows it. */
record AttributeView<A extends PmaAttribute<A>>(Lid lid, ClassPortInfo agent, A attribute) {

    /** Scripts expect a number on every line, so an unsupported counter that the C tool lists is 0 here too. */
    String text() {
        AttributeBuilder<A> shown = attribute.toBuilder();
        unsupported().forEach(field -> shown.set(field, 0));
        List<Field<A>> fields =
                attribute.type().fields().stream().filter(this::isListed).toList();
        return "# " + heading() + "\n" + shown.build().dump(fields, false);
    }

    Map<String, @Nullable Object> json() {
        Map<String, @Nullable Object> fields =
                Json.fields(attribute, attribute.type().fields(), false);
        unsupported().forEach(field -> fields.put(field.name(), null));
        Map<String, @Nullable Object> counters = Json.object();
        attribute.type().fields().stream()
                .filter(field -> field.format() == Format.Plain.COUNTER)
                .forEach(field -> counters.put(field.name(), Count.of(attribute, field)));
        unsupported().forEach(field -> counters.put(field.name(), null));
        return PortRef.at(lid, attribute.portSelect())
                .with("attribute", attribute.type().name(), "fields", fields, "counters", counters);
    }

    /** The sum of these counters and an earlier sum in the same layout, if there is one. */
    AttributeView<A> addedTo(@Nullable AttributeView<?> sum) {
        List<A> parts =
                sum == null ? List.of(attribute) : List.of(attribute.type().decode(sum.attribute.encode()), attribute);
        return new AttributeView<>(lid, agent, PmaAttribute.sum(parts));
    }

    private String heading() {
        String place = ": Lid " + lid + " port " + attribute.portSelect();
        String mask = " (CapMask: " + hex(agent.capabilityMask(), 2);
        if (attribute instanceof PortCounters) {
            return "Port counters" + place + mask + ")";
        }
        if (attribute instanceof PortCountersExtended) {
            return "Port extended counters" + place + mask + " CapMask2: " + hex(agent.capabilityMask2(), 7) + ")";
        }
        return attribute.type() + (attribute instanceof PortSamplesControl ? "" : " counters") + place;
    }

    private boolean isListed(Field<A> field) {
        if (attribute instanceof PortCountersExtended) {
            boolean added = field.offset() >= PortCountersExtended.SYMBOL_ERRORS.offset()
                    || field.offset() == PortCountersExtended.COUNTER_SELECT_2.offset();
            return added
                    ? PmaCapability.EXTENDED_ERRORS.isOfferedBy(agent)
                    : !unsupported().contains(field);
        }
        return !field.name().equals("OpCode") || attribute instanceof PortSamplesControl;
    }

    /** The names of the counters that {@link #text} shows as 0 although the agent lacks them. */
    List<String> standIns() {
        return unsupported().stream().filter(this::isListed).map(Field::label).toList();
    }

    /** The bits of a reset mask that select a counter that the agent lacks, and so does not show. */
    long unsupportedMask() {
        return Arrays.stream(Counter.values())
                .filter(this::isUnsupported)
                .mapToLong(attribute instanceof PortCounters ? Counter::selectMask : Counter::extendedSelectMask)
                .sum();
    }

    private boolean isUnsupported(Counter counter) {
        return (attribute instanceof PortCounters && !counter.isBasicOn(agent))
                || (attribute instanceof PortCountersExtended && !counter.isExtendedOn(agent));
    }

    private List<Field<A>> unsupported() {
        List<String> names = Arrays.stream(Counter.values())
                .filter(this::isUnsupported)
                .map(Counter::specName)
                .toList();
        return attribute.type().fields().stream()
                .filter(field -> names.contains(field.name()))
                .toList();
    }

    private static String hex(int value, int leastDigits) {
        int digits = Math.max(leastDigits, Integer.toHexString(value).length());
        return "0x" + HexFormat.of().withUpperCase().toHexDigits(value, digits);
    }
}
