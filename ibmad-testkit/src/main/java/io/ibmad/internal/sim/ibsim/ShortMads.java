package io.ibmad.internal.sim.ibsim;

import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.PmaCapability;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.record.PathRecord;
import java.lang.System.Logger.Level;
import java.util.Arrays;

/** The protocol has no RMPP, and libumad2sim cuts MADs short. This keeps a part from passing for the whole. */
final class ShortMads {
    /** libumad2sim keeps this much of each MAD that it receives, and gives the program stray memory for the rest. */
    private static final int RECEIVED_BYTES = 224;

    /** The components by which ibqueryerrors asks for a path to every port: SGID, Reversible and NumbPath. */
    private static final long PATHS_FROM_ONE_PORT = 0x1808;

    private ShortMads() {}

    /** libumad2sim cuts what it sends at 256 bytes, so a table that fills them may have been longer. */
    static byte[] fromProgram(byte[] mad) {
        return fitTable(mad, MadHeader.MAD_SIZE - 1);
    }

    static byte[] forProgram(byte[] mad) {
        if (isAnswer(mad, ManagementClass.PERFORMANCE, Method.GET)
                && MadHeader.ATTRIBUTE_ID.get(mad, 0) == ClassPortInfo.TYPE.id()
                && mad.length == MadHeader.MAD_SIZE) {
            hideExtendedErrors(mad);
        }
        byte[] fitted = fitTable(mad, RECEIVED_BYTES);
        return fitted.length > MadHeader.MAD_SIZE ? Arrays.copyOf(fitted, MadHeader.MAD_SIZE) : fitted;
    }

    /** The last 64-bit error counters lie past the cut. A program that is not told of them reads the narrow ones. */
    private static void hideExtendedErrors(byte[] classPortInfo) {
        PmaCapability hidden = PmaCapability.EXTENDED_ERRORS;
        int data = ManagementClass.PERFORMANCE.dataOffset();
        hidden.mask().set(classPortInfo, data, hidden.mask().get(classPortInfo, data) & ~hidden.bit());
    }

    /**
     * A table that does not fit becomes a refusal. Only the paths from which ibqueryerrors learns service levels are
     * cut, with a warning, because it stops if it is refused. It takes level 0 for the others.
     */
    private static byte[] fitTable(byte[] mad, int room) {
        if (mad.length <= room || !isAnswer(mad, ManagementClass.ADMINISTRATION, Method.GET_TABLE)) {
            return mad;
        }
        if (MadHeader.ATTRIBUTE_ID.get(mad, 0) == PathRecord.TYPE.id()
                && SaHeader.COMPONENT_MASK.get(mad, 0) == PATHS_FROM_ONE_PORT) {
            Server.LOG.log(Level.WARNING, "A table of paths was cut to the two that ibsim's protocol carries");
            return Arrays.copyOf(mad, SaHeader.SIZE + 2 * PathRecord.TYPE.size());
        }
        byte[] refusal = Arrays.copyOf(Arrays.copyOf(mad, MadHeader.SIZE), MadHeader.MAD_SIZE);
        MadHeader.STATUS.set(refusal, 0, SaStatus.NO_RESOURCES.status().code());
        return refusal;
    }

    private static boolean isAnswer(byte[] mad, ManagementClass managementClass, Method request) {
        return mad.length >= MadHeader.SIZE
                && MadHeader.MANAGEMENT_CLASS.get(mad, 0) == managementClass.code()
                && MadHeader.METHOD.get(mad, 0) == Method.responseTo(request.code())
                && MadHeader.STATUS.get(mad, 0) == 0;
    }
}
