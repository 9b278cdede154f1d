package io.ibmad.smp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.smp.table.LinearForwardingBlock;
import io.ibmad.smp.table.MulticastForwardingBlock;
import io.ibmad.smp.table.PKeyBlock;
import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitration;
import io.ibmad.smp.table.VlArbitrationBlock;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SmpAttributesTest {
    @Test
    void aDescriptionMayFillAll64Bytes() {
        assertThat(NodeDescription.of("n".repeat(64)).text()).hasSize(64);
        assertThatIllegalArgumentException().isThrownBy(() -> NodeDescription.of("n".repeat(65)));
        assertThat(NodeDescription.of("a\u001b[2Jb").dump()).doesNotContain("\u001b");
    }

    @Test
    void onlyASwitchHasPortZeroAndNoNodeHas255Ports() {
        assertThat(portsOf(NodeType.SWITCH, 2)).containsExactly(0, 1, 2);
        assertThat(portsOf(NodeType.CHANNEL_ADAPTER, 2)).containsExactly(1, 2);
        assertThat(portsOf(NodeType.SWITCH, 254)).hasSize(255);
        assertThat(portsOf(NodeType.SWITCH, 255)).isEmpty();
        assertThat(portsOf(NodeType.SWITCH, 0)).isEmpty();
    }

    private static int[] portsOf(NodeType type, int numPorts) {
        NodeInfo node = NodeInfo.TYPE
                .builder()
                .set(NodeInfo.NODE_TYPE, type.code())
                .set(NodeInfo.NUM_PORTS, numPorts)
                .build();
        return IntStream.rangeClosed(-1, 256).filter(node::hasPort).toArray();
    }

    @Test
    void keysPrintOnlyOnRequest() {
        PortInfo port = PortInfo.TYPE.builder().set(PortInfo.M_KEY, 0xfeedL).build();
        SmInfo manager = SmInfo.TYPE.builder().set(SmInfo.SM_KEY, 0xfeedL).build();
        assertThat(port.dump() + port + manager.dump() + manager).doesNotContain("feed");
        assertThat(port.print(PortInfo.M_KEY, true)).isEqualTo("0x000000000000feed");
    }

    @Test
    void modifiersSelectPortsAndBlocks() {
        assertThat(PortInfo.modifier(7, true)).isEqualTo(0x80000007);
        assertThat(PKeyBlock.modifier(3, 2)).isEqualTo(0x00030002);
        assertThat(SlToVlTable.modifier(3, 2)).isEqualTo(0x0302);
        assertThat(VlArbitrationBlock.modifier(3, 2)).isEqualTo(0x00020003);
        assertThat(LinearForwardingBlock.modifier(new Lid(128))).isEqualTo(2);
        assertThat(MulticastForwardingBlock.modifier(new Lid(0xc041), 33)).isEqualTo(0x20000002);
        assertThat(MulticastForwardingBlock.firstLidOf(0x20000002)).isEqualTo(0xc040);
        assertThat(MulticastForwardingBlock.firstPortOf(0x20000002)).isEqualTo(32);
        assertThatIllegalArgumentException().isThrownBy(() -> SlToVlTable.modifier(0, 256));
    }

    @Test
    void blocksHoldTheirEntriesInWireOrder() {
        assertThat(SlToVlTable.of(List.of(1, 2, 3)).encode()).startsWith(0x12, 0x30);
        assertThat(PKeyBlock.of(List.of(new PKey(0x7fff), new PKey(1))).encode())
                .startsWith(0x7f, 0xff, 0, 1);
        assertThat(VlArbitrationBlock.of(List.of(new VlArbitration.Turn(3, 64))).encode())
                .startsWith(3, 64);
        assertThatIllegalArgumentException().isThrownBy(() -> PKeyBlock.of(Collections.nCopies(33, PKey.DEFAULT)));
    }

    @Test
    void twoLimitedMembersCannotTalk() {
        assertThat(new PKey(0x7fff).canTalkTo(PKey.DEFAULT)).isTrue();
        assertThat(new PKey(0x7fff).canTalkTo(new PKey(0x7fff))).isFalse();
        assertThat(new PKey(0x8000).canTalkTo(new PKey(0x8000))).isFalse();
    }

    @Test
    void onlyKnownModelsAreAskedForTheVendorAttribute() {
        assertThat(MellanoxExtendedPortInfo.isKnownTo(model(0x0002c9, 0xc738))).isTrue();
        assertThat(MellanoxExtendedPortInfo.isKnownTo(model(0x119f, 0x1b02))).isTrue();
        assertThat(MellanoxExtendedPortInfo.isKnownTo(model(0x0002c9, 0x1b02))).isFalse();
    }

    private static NodeInfo model(int vendor, int device) {
        return NodeInfo.TYPE
                .builder()
                .set(NodeInfo.VENDOR_ID, vendor)
                .set(NodeInfo.DEVICE_ID, device)
                .build();
    }
}
