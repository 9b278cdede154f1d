package io.ibmad.internal.umad;

import io.ibmad.internal.linux.Errno;
import java.io.IOException;

/** A file of sysfs could not be opened or read. */
final class SysfsException extends IOException {
    private static final long serialVersionUID = 1;

    private final int errno;

    SysfsException(String path, int errno) {
        super(path + " cannot be read (" + Errno.describe(errno) + ")");
        this.errno = errno;
    }

    /** Whether the file or its device is not there. Any other failure, such as a busy firmware's, may pass. */
    static boolean isAbsent(IOException failure) {
        return failure instanceof SysfsException e && (e.errno == Errno.ENOENT || e.errno == Errno.ENODEV);
    }
}
