package io.ibmad.cli.congestion;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.Answer;
import io.ibmad.congestion.CaCongestionLog;
import io.ibmad.congestion.CaCongestionSetting;
import io.ibmad.congestion.CongestionAttribute;
import io.ibmad.congestion.CongestionControlTable;
import io.ibmad.congestion.CongestionLog;
import io.ibmad.congestion.SwitchCongestionLog;
import io.ibmad.congestion.SwitchPortCongestionSetting;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.ManagementClass;
import io.ibmad.smp.NodeInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the congestion control attributes of one node, and lays them out as {@code ibccquery} does. */
record CongestionQuery(Fabric fabric, Lid lid) {
    private static final int LABEL_COLUMNS = 32;

    Answer classPortInfo() {
        ClassPortInfo info = fabric.raw().get(ManagementClass.CONGESTION_CONTROL, ClassPortInfo.TYPE, lid);
        return Answer.of(info, heading(ClassPortInfo.TYPE) + info.dump());
    }

    <A extends CongestionAttribute<A>> Answer whole(AttributeType<A> type, boolean showKeys) {
        A attribute = get(type, 0);
        return Answer.of(
                Json.fields(attribute, type.fields(), showKeys),
                heading(type) + attribute.dump(type.fields(), showKeys));
    }

    Answer log() {
        CongestionLog log = get(CongestionLog.TYPE, 0);
        Answer details = log.ofSwitch()
                .map(part -> withEntries("", part, SwitchCongestionLog.EVENTS, "", part.events()))
                .or(() -> log.ofAdapter().map(part -> withEntries("", part, CaCongestionLog.EVENTS, "", part.events())))
                .orElseThrow(() -> new MalformedMadException(
                        "get CongestionLog of", "LID " + lid, "it has the unknown type " + log.logType()));
        List<Field<CongestionLog>> common = List.of(CongestionLog.LOG_TYPE, CongestionLog.CONGESTION_FLAGS);
        Map<String, @Nullable Object> json = Json.fields(log, common, false);
        json.put("details", details.json());
        return new Answer(
                json, Stream.concat(Stream.of(heading(CongestionLog.TYPE), log.dump(common, false)), details.text()));
    }

    /** Shows one port, or all of them if {@code port} is 0. */
    Answer switchPorts(int port) {
        NodeInfo node = fabric.subnet().get(NodeInfo.TYPE, lid);
        if (!node.isSwitch()) {
            throw new NotSupportedException(
                    "get SwitchPortCongestionSetting of", "LID " + lid, "it is not a switch", "");
        }
        Numbers.checkRange("port", port, 0, node.numPorts());
        AttributeType<SwitchPortCongestionSetting> type = SwitchPortCongestionSetting.TYPE;
        if (port != 0) {
            Attribute<?> element = get(type, SwitchPortCongestionSetting.modifier(port))
                    .elements()
                    .get(port % SwitchPortCongestionSetting.ENTRIES);
            return Answer.of(element, heading(type) + element.dump());
        }
        List<SwitchPortCongestionSetting.Element> elements = new ArrayList<>();
        for (int block = 0; elements.size() <= node.numPorts(); block++) {
            elements.addAll(get(type, block).elements());
        }
        List<SwitchPortCongestionSetting.Element> present = elements.subList(0, node.numPorts() + 1);
        return Answer.of(present, heading(type) + paragraphs("Port", present));
    }

    Answer adapterSetting() {
        CaCongestionSetting setting = get(CaCongestionSetting.TYPE, 0);
        return withEntries(heading(setting.type()), setting, CaCongestionSetting.LEVELS, "SL", setting.entries());
    }

    Answer controlTable() {
        CongestionControlTable first = get(CongestionControlTable.TYPE, 0);
        // The C tool takes a limit of 0 to mean that no table has been set.
        int size = first.cctiLimit() == 0 ? 0 : first.cctiLimit() + 1;
        List<CongestionControlTable.Entry> entries = new ArrayList<>(first.entries());
        for (int block = 1; entries.size() < size; block++) {
            entries.addAll(get(first.type(), block).entries());
        }
        return withEntries(
                heading(first.type()), first, CongestionControlTable.DELAYS, "Entry", entries.subList(0, size));
    }

    /** Shows an attribute with its decoded entries in place of the fields that hold their bytes. */
    private static <A extends Attribute<A>> Answer withEntries(
            String heading, A attribute, List<Field<A>> undecoded, String label, List<? extends Attribute<?>> entries) {
        List<Field<A>> fields = new ArrayList<>(attribute.type().fields());
        fields.removeAll(undecoded);
        Map<String, @Nullable Object> json = Json.fields(attribute, fields, false);
        json.put("entries", entries);
        return Answer.of(json, heading + attribute.dump(fields, false) + "\n" + paragraphs(label, entries));
    }

    /** Prints a paragraph for each entry, which starts with its index unless the label is empty. */
    private static String paragraphs(String label, List<? extends Attribute<?>> entries) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < entries.size(); index++) {
            if (!label.isEmpty()) {
                text.append(label + ":" + ".".repeat(LABEL_COLUMNS - label.length()) + index + "\n");
            }
            text.append(entries.get(index).dump()).append('\n');
        }
        return text.toString();
    }

    private <A extends CongestionAttribute<A>> A get(AttributeType<A> type, int modifier) {
        return fabric.raw().get(type, lid, modifier);
    }

    private String heading(AttributeType<?> type) {
        return "# " + type + ": Lid " + lid + "\n";
    }
}
