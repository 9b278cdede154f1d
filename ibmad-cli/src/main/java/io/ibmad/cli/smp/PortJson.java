package io.ibmad.cli.smp;

import io.ibmad.cli.json.Json;
import io.ibmad.cli.json.PortRef;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.smp.PortAttributes;
import io.ibmad.smp.PortCapability;
import io.ibmad.smp.PortInfo;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ports in JSON. */
final class PortJson {
    private PortJson() {}

    /** The fields, and the names of the capabilities. */
    static Map<String, @Nullable Object> of(PortInfo port, boolean showKeys) {
        Map<String, @Nullable Object> fields = Json.fields(port, PortInfo.TYPE.fields(), showKeys);

        fields.put("Capabilities", Arrays.stream(PortCapability.values()).filter(port::has));
        return fields;
    }

    static Map<String, @Nullable Object> of(PortAttributes port, boolean showKeys) {
        LinkStatus link = port.link();
        return new PortRef(
                        port.node().nodeGuid(),
                        null,
                        port.number(),
                        port.endPort().lid())
                .with(
                        "state",
                        link.state(),
                        "physicalState",
                        link.physicalState(),
                        "width",
                        link.isUp() ? link.width() : null,
                        "speed",
                        link.speed() == LinkSpeed.NONE ? null : link.speed(),
                        "dataBitsPerSecond",
                        link.isUp() && link.dataBitsPerSecond() == 0 ? null : link.dataBitsPerSecond(),
                        "portInfo",
                        of(port.info(), showKeys),
                        "mellanox",
                        port.mellanox());
    }
}
