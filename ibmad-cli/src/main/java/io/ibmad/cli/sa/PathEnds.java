package io.ibmad.cli.sa;

import io.ibmad.address.Gid;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.text.Text;
import org.jspecify.annotations.Nullable;

/** The options that give both ends of a path at once. */
record PathEnds(@Nullable String lids, @Nullable String gids) {
    SaQuery<PathRecord> select(SaQuery<PathRecord> paths, Arguments arguments) {
        SaQuery<PathRecord> query = paths;
        if (lids != null) {
            String[] ends = split(lids, ":");
            query = ends[0].isEmpty() ? query : query.where(PathRecord.SLID, arguments.lid(ends[0]));
            query = ends[1].isEmpty() ? query : query.where(PathRecord.DLID, arguments.lid(ends[1]));
        }
        if (gids != null) {
            String[] ends = split(gids, "-");
            query = query.where(PathRecord.SGID, Gid.parse(ends[0])).where(PathRecord.DGID, Gid.parse(ends[1]));
        }
        boolean wantsAll = (lids != null || gids != null) && !query.has(PathRecord.NUMB_PATH);
        return wantsAll ? query.where(PathRecord.NUMB_PATH, PathRecord.NUMB_PATH.max()) : query;
    }

    private static String[] split(String pair, String separator) {
        String[] ends = pair.split(separator, 2);
        if (ends.length < 2) {
            throw new IllegalArgumentException(
                    "'" + Text.excerpt(pair) + "' needs '" + separator + "' between source and destination");
        }
        return ends;
    }
}
