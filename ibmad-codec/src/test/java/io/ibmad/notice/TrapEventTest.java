package io.ibmad.notice;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TrapEventTest {
    @Test
    void decodesTheNoticeOfAnSmp() {
        Notice notice = Notice.ofSmp(Arrays.copyOf(HexFormat.of().parseHex("810000020080000700000009"), 64));
        assertThat(TrapEvent.of(notice)).isEqualTo(new TrapEvent.PortStateChanged(new Lid(9), notice));
        assertThat(notice)
                .isEqualTo(Trap.PORT_STATE_CHANGED
                        .notice(2, new Lid(7))
                        .set(TrapDetails.SWITCH_LID, 9)
                        .build());
    }

    @Property(seed = "5", tries = 200)
    void everyTrapHasItsEventWhateverItsDetails(@ForAll Trap trap, @ForAll @Size(54) byte[] details) {
        TrapEvent event = TrapEvent.of(
                trap.notice(1, new Lid(1)).set(Notice.DATA_DETAILS, details).build());
        assertThat(event.toString().toUpperCase(Locale.ROOT))
                .startsWith(trap.name().replace("_", "") + "[");
        assertThat(event.toString()).doesNotContain(HexFormat.of().formatHex(details));
    }

    @Test
    void vendorsAndNewerTrapsAreUnknown() {
        var notice = Trap.GID_IN_SERVICE.notice(4, new Lid(1));
        assertThat(TrapEvent.of(
                        notice.build().toBuilder().set(Notice.IS_GENERIC, false).build()))
                .isInstanceOf(TrapEvent.Unknown.class);
        assertThat(TrapEvent.of(notice.set(Notice.TRAP_NUMBER, 1144).build())).isInstanceOf(TrapEvent.Unknown.class);
    }

    @Test
    void aSubscriptionCoversWhatItNames() {
        Notice notice = Trap.GID_IN_SERVICE.notice(4, new Lid(5)).build();
        InformInfo all = InformInfo.allTraps(true);
        assertThat(all.covers(notice)).isTrue();
        assertThat(all.toBuilder().set(InformInfo.TRAP_NUMBER, 65).build().covers(notice))
                .isFalse();
        assertThat(all.toBuilder().set(InformInfo.GID, new Gid(1, 1)).build().covers(notice))
                .isFalse();
        var range = all.toBuilder().set(InformInfo.LID_RANGE_BEGIN, 2);
        assertThat(range.build().covers(notice)).isFalse();
        assertThat(range.set(InformInfo.LID_RANGE_END, 5).build().covers(notice))
                .isTrue();
    }
}
