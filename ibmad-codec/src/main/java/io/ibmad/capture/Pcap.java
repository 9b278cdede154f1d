package io.ibmad.capture;

/** The numbers of the pcap format, and of the Endace (ERF) records in which Wireshark expects InfiniBand. */
final class Pcap {
    static final int MAGIC_MICROSECONDS = 0xa1b2c3d4;
    static final int MAGIC_NANOSECONDS = 0xa1b23c4d;
    static final int MAGIC_PCAPNG = 0x0a0d0d0a;
    static final int FILE_HEADER = 24;
    static final int FRAME_HEADER = 16;
    static final int LONGEST_FRAME = 262_144;
    static final int LINK_ERF = 197;
    static final int LINK_INFINIBAND = 247;

    static final int ERF_HEADER = 16;
    static final int ERF_INFINIBAND = 21;

    /** A record of tags, each a 16-bit type, a 16-bit length and a value padded to four bytes. */
    static final int ERF_METADATA = 27;

    static final int TAG_COMMENT = 1;

    private Pcap() {}
}
