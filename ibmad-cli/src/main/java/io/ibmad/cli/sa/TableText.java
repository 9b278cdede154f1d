package io.ibmad.cli.sa;

import static java.util.stream.Collectors.joining;

import io.ibmad.address.Guid;
import io.ibmad.address.PKey;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.sa.record.GuidInfoRecord;
import io.ibmad.sa.record.LftRecord;
import io.ibmad.sa.record.MftRecord;
import io.ibmad.sa.record.PKeyTableRecord;
import io.ibmad.sa.record.SlToVlRecord;
import io.ibmad.sa.record.VlArbitrationRecord;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import io.ibmad.smp.table.VlArbitration.Turn;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The records that hold a block of a table, as saquery prints them. */
final class TableText {
    static final int COLUMNS = 27;

    private TableText() {}

    static Dump<?> lanes(SlToVlRecord record) {
        List<Integer> lanes = record.table().lanes();
        return new Dump<>(record, "SL2VLTableRecord dump", COLUMNS)
                .decimal("LID", SlToVlRecord.LID)
                .decimal("InPort", SlToVlRecord.INPUT_PORT)
                .decimal("OutPort", SlToVlRecord.OUTPUT_PORT)
                .line("SL:" + cells(IntStream.range(0, lanes.size()).boxed()))
                .line("VL:" + cells(lanes.stream()));
    }

    static Dump<?> arbitration(VlArbitrationRecord record) {
        Dump<VlArbitrationRecord> dump = new Dump<>(record, "VLArbTableRecord dump", COLUMNS)
                .decimal("LID", VlArbitrationRecord.LID)
                .decimal("Port", VlArbitrationRecord.OUTPUT_PORT)
                .decimal("Block", VlArbitrationRecord.BLOCK_NUM);
        for (List<Turn> row : rows(record.block().turns(), 16)) {
            dump.line("VL    :" + cells(row.stream().map(Turn::lane)))
                    .line("Weight:" + cells(row.stream().map(Turn::weight)));
        }
        return dump;
    }

    static Dump<?> partitions(PKeyTableRecord record) {
        Dump<PKeyTableRecord> dump = new Dump<>(record, "PKeyTableRecord dump", COLUMNS)
                .decimal("LID", PKeyTableRecord.LID)
                .decimal("Port", PKeyTableRecord.PORT_NUM)
                .decimal("Block", PKeyTableRecord.BLOCK_NUM)
                .line("PKey Table:");
        for (List<PKey> row : rows(record.block().keys(), 8)) {
            dump.line(row.stream().map(PKey::toString).collect(joining(" ")));
        }
        return dump.raw("");
    }

    static Dump<?> guids(GuidInfoRecord record) {
        Dump<GuidInfoRecord> dump = new Dump<>(record, "GUIDInfo Record dump", COLUMNS)
                .decimal("LID", GuidInfoRecord.LID)
                .decimal("Block", GuidInfoRecord.BLOCK_NUM);
        List<Guid> guids = record.guidInfo().guids();
        for (int i = 0; i < guids.size(); i++) {
            dump.value("GUID " + i, guids.get(i));
        }
        return dump;
    }

    static Dump<?> unicast(LftRecord record) {
        Dump<LftRecord> dump = new Dump<>(record, "LFT Record dump", COLUMNS)
                .decimal("LID", LftRecord.LID)
                .decimal("Block", LftRecord.BLOCK_NUM)
                .line("LFT:")
                .line("LID\tPort Number");
        byte[] ports = record.block().ports();
        int first = LinearForwardingBlock.firstLidOf(record.blockNum());
        for (int i = 0; i < ports.length; i++) {
            dump.line((first + i) + "\t" + Byte.toUnsignedInt(ports[i]));
        }
        return dump.raw("");
    }

    static Dump<?> multicast(MftRecord record) {
        Dump<MftRecord> dump = new Dump<>(record, "MFT Record dump", COLUMNS)
                .decimal("LID", MftRecord.LID)
                .decimal("Position", MftRecord.POSITION)
                .decimal("Block", MftRecord.BLOCK_NUM)
                .line("MFT:")
                .line("MLID\tPort Mask");
        List<Integer> masks = record.block().portMasks();
        int first = MulticastForwardingBlock.firstLidOf(record.blockNum());
        for (int i = 0; i < masks.size(); i++) {
            dump.line(Numbers.hex(first + i, 4) + "\t" + Numbers.hex(masks.get(i), 4));
        }
        return dump.raw("");
    }

    private static <T> List<List<T>> rows(List<T> entries, int length) {
        return entries.stream().gather(Gatherers.windowFixed(length)).toList();
    }

    private static String cells(Stream<Integer> numbers) {
        return numbers.map(number -> (number < 10 ? " " : "") + number + "|").collect(joining());
    }
}
