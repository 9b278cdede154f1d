package io.ibmad.internal.engine;

import io.ibmad.address.Gid;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadAddress.GlobalRoute;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads redirects, and remembers them until they fail or grow old. */
final class Redirects {
    static final int MOST_PER_REQUEST = 4;

    private record Redirect(MadAddress address, long expiresAt) {}

    private final Map<Target, Redirect> known = new HashMap<>();

    MadAddress addressOf(Target target, long now) {
        Redirect redirect = known.isEmpty() ? null : known.get(target);
        if (redirect != null && now < redirect.expiresAt) {
            return redirect.address;
        }
        forget(target);
        return target.address();
    }

    /** The address that a redirect names, or null if it cannot be followed. */
    @Nullable
    MadAddress follow(Target target, byte[] mad, int length, long now) {
        if (target.managementClass().isSubnetManagement() || length < MadHeader.MAD_SIZE) {
            return null;
        }
        ClassPortInfo info =
                ClassPortInfo.TYPE.decode(mad, target.managementClass().dataOffset());
        if (!info.redirectLid().isUnicast()
                || (info.redirectQKey() != 0 && info.redirectQKey() != ManagementClass.GENERAL_SERVICES_Q_KEY)) {
            return null;
        }
        GlobalRoute route = info.redirectGid().equals(new Gid(0, 0))
                ? null
                : new GlobalRoute(info.redirectGid(), 0, 0xff, info.redirectTc(), info.redirectFl());
        // A redirect may name the full member's P_Key although this port holds only the limited one. A P_Key of 0 means
        // that the redirect names none.
        int pKey =
                info.redirectPKey().partition() == 0x7fff || info.redirectPKey().value() == 0
                        ? target.address().pKey()
                        : info.redirectPKey().value();
        MadAddress address =
                new MadAddress(info.redirectLid(), Math.max(1, info.redirectQp()), info.redirectSl(), 0, pKey, route);
        known.put(target, new Redirect(address, now + Settings.LID_MEMORY.toNanos()));
        return address;
    }

    void forget(Target target) {
        if (!known.isEmpty()) {
            known.remove(target);
        }
    }
}
