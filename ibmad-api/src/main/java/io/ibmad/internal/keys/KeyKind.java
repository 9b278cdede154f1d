package io.ibmad.internal.keys;

import io.ibmad.mad.ManagementClass;
import org.jspecify.annotations.Nullable;

/** The keys that guard a port's agents. A MAD carries the one of its class in the eight bytes after the common header. */
public enum KeyKind {
    M_KEY("M_Key", "guid2mkey"),
    PM_KEY("PM_Key", "guid2pmkey"),
    VS_KEY("VS_Key", "guid2vskey"),
    CC_KEY("CC_Key", "guid2cckey");

    private final String title;

    /** The file in which the subnet manager lists each port's key. */
    final String fileName;

    KeyKind(String title, String fileName) {
        this.title = title;
        this.fileName = fileName;
    }

    /** The key of a class, or null if it has none of these. */
    public static @Nullable KeyKind of(ManagementClass managementClass) {
        return switch (managementClass.code()) {
            case 0x01, 0x81 -> M_KEY;
            case 0x04 -> PM_KEY;
            case 0x0a -> VS_KEY;
            case 0x21 -> CC_KEY;
            default -> null;
        };
    }

    @Override
    public String toString() {
        return title;
    }
}
