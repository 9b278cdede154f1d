package io.ibmad.sa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.wire.SaMatching;
import io.ibmad.internal.wire.SaRecords;
import io.ibmad.internal.wire.SaRequests;
import io.ibmad.internal.wire.SaTable;
import io.ibmad.sa.record.LinkRecord;
import io.ibmad.sa.record.PathRecord;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SaTableTest {
    @Test
    void tablesOfAnyLengthRoundTrip() {
        for (int count : new int[] {0, 1, 25, 26, 50_000}) {
            assertThat(SaTable.decode(LinkRecord.TYPE, reply(count))).isEqualTo(links(count));
        }
    }

    @Test
    void takesALongerStrideFromTheReply() {
        byte[] reply = reply(4);
        SaHeader.ATTRIBUTE_OFFSET.set(reply, 0, 2);
        assertThat(SaTable.decode(LinkRecord.TYPE, reply))
                .extracting(link -> link.fromLid().value())
                .containsExactly(0, 2);
    }

    @Test
    void aCutTableFailsEvenIfTheCutFallsBetweenRecords() {
        for (int length : new int[] {252, 256}) {
            assertThatThrownBy(() -> SaTable.decode(LinkRecord.TYPE, Arrays.copyOf(reply(30), length)))
                    .isInstanceOf(MalformedMadException.class)
                    .hasMessageContaining("truncated");
        }
    }

    @Test
    void refusesAStrideThatCannotBeRight() {
        for (int units : new int[] {0, 7, 0xffff}) {
            byte[] reply = reply(56);
            SaHeader.ATTRIBUTE_OFFSET.set(reply, 0, units);
            assertThatThrownBy(() -> SaTable.decode(PathRecord.TYPE, reply))
                    .isInstanceOf(MalformedMadException.class)
                    .hasMessageContaining(8 * units + " bytes apart");
        }
    }

    @Property(seed = "3", tries = 100)
    @SuppressWarnings({"rawtypes", "unchecked"})
    void anyBytesGiveAValueOrATypedFailure(
            @ForAll @Size(max = 600) byte[] bytes, @ForAll @IntRange(max = 24) int units) {
        byte[] whole = Arrays.copyOf(bytes, SaHeader.SIZE + 16 * units);
        SaHeader.ATTRIBUTE_OFFSET.set(whole, 0, units);
        for (AttributeType type : SaRecords.types()) {
            decodeAndPrint(type, bytes);
            decodeAndPrint(type, whole);
        }
    }

    private static <R extends SaRecord<R>> void decodeAndPrint(AttributeType<R> type, byte[] bytes) {
        try {
            SaQuery<R> query = SaRequests.decode(type, bytes);
            assertThat(query.toString()).startsWith(type.name());
            for (R record : SaTable.decode(type, bytes)) {
                assertThat(record + " " + SaMatching.of(query).test(record)).startsWith(type.name());
            }
        } catch (MalformedMadException e) {
            assertThat(e).hasMessageStartingWith("Cannot decode");
        }
    }

    private static byte[] reply(int count) {
        return SaTable.encode(new byte[256], links(count));
    }

    private static List<LinkRecord> links(int count) {
        return IntStream.range(0, count)
                .mapToObj(lid ->
                        LinkRecord.TYPE.builder().set(LinkRecord.FROM_LID, lid).build())
                .toList();
    }
}
