package io.ibmad.internal.sim.agent;

import io.ibmad.attribute.Attribute;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Panel;
import io.ibmad.internal.sim.time.Timeline;
import io.ibmad.internal.sim.wire.Agent;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.vendor.GeneralInfo;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Mellanox firmware's answers to GeneralInfo and ClassPortInfo. Other vendors' devices leave the class to software. */
public final class VendorAgent implements Agent {
    private final Timeline time;
    private final Map<Product, GeneralInfo> products = new HashMap<>();

    private record Product(int deviceId, String firmware) {}

    public VendorAgent(Timeline time) {
        this.time = time;
    }

    @Override
    public boolean takes(Request request) {
        return request.node().isMellanox()
                && (request.attributeId() == GeneralInfo.TYPE.id() || request.attributeId() == ClassPortInfo.TYPE.id());
    }

    @Override
    public byte[] answer(Request request) throws Refusal {
        request.requireGet(1);
        Attribute<?> answer = request.attributeId() == GeneralInfo.TYPE.id()
                ? describe(request.node())
                : Attributes.classPortInfo(1).build();
        answer.encode(request.mad(), GeneralInfo.CLASS.dataOffset());
        return request.respond(MadStatus.OK);
    }

    private GeneralInfo describe(Node node) {
        return products
                .computeIfAbsent(
                        new Product(node.deviceId(), node.profile().model().firmware()), VendorAgent::describe)
                .toBuilder()
                .set(
                        GeneralInfo.UPTIME,
                        Duration.ofNanos(time.now() - node.bootedAt()).toSeconds())
                .set(GeneralInfo.ACCESS_REGISTERS, Panel.of(node).hasRegisters())
                .build();
    }

    private static GeneralInfo describe(Product product) {
        String[] firmware = product.firmware.split("\\.", -1);
        return GeneralInfo.TYPE
                .builder()
                .set(GeneralInfo.DEVICE_ID, product.deviceId)
                .set(GeneralInfo.YEAR, 0x2024)
                .set(GeneralInfo.MONTH, 0x01)
                .set(GeneralInfo.DAY, 0x15)
                .set(GeneralInfo.PSID, "MT_%010d".formatted(product.deviceId))
                .set(GeneralInfo.FIRMWARE_MAJOR, Long.parseLong(firmware[0]))
                .set(GeneralInfo.FIRMWARE_MINOR, Long.parseLong(firmware[1]))
                .set(GeneralInfo.FIRMWARE_SUB_MINOR, Long.parseLong(firmware[2]))
                .build();
    }
}
