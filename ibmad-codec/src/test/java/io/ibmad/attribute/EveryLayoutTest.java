package io.ibmad.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.failure.MalformedMadException;
import io.ibmad.mad.MadHeader;
import io.ibmad.pma.PortCounters;
import io.ibmad.smp.PortInfo;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/** What holds for every attribute of the codec, so that a new one is tested as soon as it is declared. */
class EveryLayoutTest {
    private static final List<AttributeType<?>> TYPES = Layouts.all();
    // The kernel runs RMPP, so only the simulator touches these, through their constants.
    private static final String WITHOUT_ACCESSOR = "RMPPHeader\\.(VERSION|PACKET_TYPE|RESPONSE_TIME|FIRST|LAST|STATUS)";

    @Provide
    Arbitrary<AttributeType<?>> types() {
        return Arbitraries.of(TYPES);
    }

    /** Uniform bytes, which jqwik's own arrays are not, and the two extremes. */
    @Provide
    Arbitrary<byte[]> wire() {
        return Arbitraries.frequencyOf(
                Tuple.of(8, Arbitraries.randomValue(EveryLayoutTest::randomBytes)),
                Tuple.of(1, Arbitraries.of(new byte[MadHeader.MAD_SIZE], allOnes())));
    }

    @Example
    void theScanFindsHeadersAndAttributes() {
        assertThat(TYPES).contains(MadHeader.TYPE, PortInfo.TYPE, PortCounters.TYPE);
    }

    @Property(seed = "1", tries = 40)
    void anyBytesDecodePrintAndEncodeAgain(@ForAll("wire") byte[] wire) {
        TYPES.forEach(type -> roundTrip(type, wire));
    }

    private static <A extends Attribute<A>> void roundTrip(AttributeType<A> type, byte[] wire) {
        A decoded = type.decode(wire);
        assertThat(decoded.encode()).as(type.name()).isEqualTo(Arrays.copyOf(wire, type.size()));

        AttributeBuilder<A> rebuilt = type.builder();
        type.fields().forEach(field -> copy(field, decoded, rebuilt));
        BitSet declared = BitSet.valueOf(decoded.encode());
        declared.and(bitsOf(type.fields()));
        assertThat(BitSet.valueOf(rebuilt.build().encode())).as(type.name()).isEqualTo(declared);

        Layouts.accessors(decoded).forEach(accessor -> Layouts.call(accessor, decoded));
        assertThat(decoded.dump().lines())
                .hasSizeGreaterThanOrEqualTo(type.fields().size());
        assertThat(decoded.toString()).doesNotContain("\n");
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void anAttributeNeverSharesItsCallersArray(@ForAll("types") AttributeType<?> type) {
        byte[] bytes = new byte[type.size()];
        Attribute<?> made = type.decode(bytes);
        Arrays.fill(bytes, (byte) -1);

        assertThat(made.encode()).containsOnly(0);
    }

    /** A counter that was declared as a plain number would be left out of sums. */
    @Property(generation = GenerationMode.EXHAUSTIVE)
    void anAttributeWithCountersDeclaresThemAsSuch(@ForAll("types") AttributeType<?> type) {
        if (type.fields().stream().anyMatch(field -> field.name().equals("CounterSelect"))) {
            assertThat(type.fields()).anyMatch(field -> field.format() == Format.Plain.COUNTER_SELECT);
            assertThat(type.fields())
                    .filteredOn(field -> field.format() == Format.Plain.DECIMAL)
                    .extracting(Field::name)
                    .containsExactly("PortSelect");
        }
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void theClassCommentNamesTheSourceOfTheLayout(@ForAll("types") AttributeType<?> type) {
        String file =
                type.builder().build().getClass().getName().replace('.', '/').replaceFirst("(\\$.*)?$", ".java");

        assertThat(Path.of("src/main/java", file))
                .content()
                .containsPattern("\\* <p>Source: (IBA A?\\d+\\.\\d|.*\\{@code )");
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void noFieldsOverlap(@ForAll("types") AttributeType<?> type) {
        BitSet taken = new BitSet();
        for (Field<?> field : type.fields()) {
            BitSet bits = bitsOf(List.of(field));
            assertThat(taken.intersects(bits))
                    .as("%s overlaps an earlier field", field)
                    .isFalse();
            taken.or(bits);
        }
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void tooFewBytesAndTooWideValuesAreRefused(@ForAll("types") AttributeType<?> type) {
        assertThatThrownBy(() -> type.decode(new byte[type.size() - 1])).isInstanceOf(MalformedMadException.class);
        for (Field<?> field : type.fields()) {
            if (field.width() < Long.SIZE) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> field.set(new byte[type.size()], 0, field.max() + 1));
            }
        }
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void eachAccessorReadsTheFieldThatItIsNamedFor(@ForAll("types") AttributeType<?> type) {
        // Registers are internal, and are read through their constants.
        if (!type.builder().build().getClass().getPackageName().endsWith(".internal.register")) {
            checkAccessors(type);
        }
    }

    private static <A extends Attribute<A>> void checkAccessors(AttributeType<A> type) {
        Random random = new Random(1);
        Map<String, Field<A>> constants = Layouts.constants(type);
        List<Method> accessors = Layouts.accessors(type.builder().build());
        List<String> misread = new ArrayList<>();
        constants.forEach((constant, field) -> {
            String name = constant.replace("_", "");
            List<Method> named = accessors.stream()
                    .filter(method -> method.getName().matches("(?i)(is)?" + name))
                    .toList();
            // An accessor may have a better name than its field, as isReturning has for the bit D.
            if ((named.isEmpty() ? accessors : named)
                    .stream().noneMatch(method -> readsOnly(method, field, type, random))) {
                misread.add(type + "." + constant);
            }
        });
        misread.removeIf(constant -> constant.matches(WITHOUT_ACCESSOR));
        assertThat(misread).as("fields that no accessor of their own reads").isEmpty();
    }

    private static <A extends Attribute<A>> boolean readsOnly(
            Method accessor, Field<A> field, AttributeType<A> type, Random random) {
        boolean varies = false;
        Object first = null;
        for (int round = 0; round < 24; round++) {
            A one = round == 0 ? type.builder().build() : type.decode(randomBytes(random));
            AttributeBuilder<A> sameField = type.decode(randomBytes(random)).toBuilder();
            copy(field, one, sameField);
            Object value = Layouts.call(accessor, one);
            if (!Objects.deepEquals(value, Layouts.call(accessor, sameField.build()))
                    || (value instanceof Number number && field.isNumber() && number.longValue() != one.get(field))) {
                return false;
            }
            first = round == 0 ? value : first;
            varies |= !Objects.deepEquals(first, value);
        }
        return varies;
    }

    private static <A extends Attribute<A>> void copy(Field<A> field, A from, AttributeBuilder<A> to) {
        if (field.isNumber()) {
            to.set(field, from.get(field));
        } else {
            to.set(field, from.getBytes(field));
        }
    }

    /** Numbers the bits as {@link BitSet#valueOf(byte[])} does: from the bottom of each byte. */
    private static BitSet bitsOf(List<? extends Field<?>> fields) {
        BitSet bits = new BitSet();
        for (Field<?> field : fields) {
            for (int bit = field.offset(); bit < field.offset() + field.width(); bit++) {
                bits.set(bit ^ 7);
            }
        }
        return bits;
    }

    private static byte[] randomBytes(Random random) {
        byte[] bytes = new byte[MadHeader.MAD_SIZE];
        random.nextBytes(bytes);
        return bytes;
    }

    private static byte[] allOnes() {
        byte[] bytes = new byte[MadHeader.MAD_SIZE];
        Arrays.fill(bytes, (byte) -1);
        return bytes;
    }
}
