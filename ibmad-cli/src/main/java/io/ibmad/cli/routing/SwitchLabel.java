package io.ibmad.cli.routing;

import io.ibmad.address.Guid;
import io.ibmad.cli.json.NodeRef;
import io.ibmad.internal.codec.Numbers;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a listing says about its switch.
 *
 * @param address how it was reached, as the C tools print that
 */
record SwitchLabel(Guid guid, String name, String address, int portCount) {
    String heading(String kind, int first, int last) {
        return kind + " [" + Numbers.hex(first, 1) + "-" + Numbers.hex(last, 1) + "] of switch " + address + " guid "
                + guid + " (" + name + "):\n";
    }

    Map<String, @Nullable Object> json(int first, int last, Object entries) {
        return new NodeRef(guid, name).with("firstLid", first, "lastLid", last, "entries", entries);
    }
}
