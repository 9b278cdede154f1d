package io.ibmad.phy;

/**
 * Why a port's link last went down.
 *
 * @param causedBy the end that took it down
 * @param localReason this end's code for the reason, or 0
 * @param remoteReason the other end's code, or 0
 */
public record LinkDown(End causedBy, int localReason, int remoteReason) {
    /** An end of the link, as the port that was read sees it. */
    public enum End {
        /** Firmware does not know. */
        UNKNOWN,
        /** The port that was read. */
        LOCAL,
        /** Its peer. */
        REMOTE
    }

    /** The reason in words, from the end that caused it if that end gave one. */
    public String reason() {
        int code = localReason == 0 || (causedBy == End.REMOTE && remoteReason != 0) ? remoteReason : localReason;
        return switch (code) {
            case 0, 1 -> "unknown reason";
            case 2, 28, 29, 30, 47 -> "too many bit errors";
            case 3, 4, 5, 6 -> "lost lock on the signal";
            case 9, 13 -> "too many link errors";
            case 10 -> "retransmission timed out";
            case 11 -> "heartbeat errors";
            case 12, 31 -> "no flow control credits";
            case 14 -> "buffer overrun";
            case 15, 17, 22 -> "by command";
            case 16, 18 -> "by command, with many bit errors";
            case 20 -> "remote fault";
            case 21 -> "the peer began to train";
            case 23 -> "cable unplugged";
            case 24 -> "cable unreadable";
            case 25 -> "cable too hot";
            case 26, 27 -> "cable drew too much power";
            case 32, 33, 34, 36 -> "the peer was turned off";
            case 35 -> "the peer overheated";
            case 37 -> "the peer was reset";
            case 38 -> "reset";
            case 43 -> "too many recoveries";
            case 45 -> "loss of bandwidth";
            case 60 -> "module reset";
            default -> "reason " + code;
        };
    }
}
