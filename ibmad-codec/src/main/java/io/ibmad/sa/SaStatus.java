package io.ibmad.sa;

import io.ibmad.failure.MadStatus;
import java.util.Arrays;
import java.util.Optional;

/** Why the subnet administrator refused a request: the upper byte of the status. */
public enum SaStatus {
    /** It is short of memory or of multicast LIDs. */
    NO_RESOURCES(1, "it lacks the resources"),
    /** The request is wrong, or needs the SM_Key. */
    INVALID_REQUEST(2, "the request is invalid"),
    /** A Get matched nothing. */
    NO_RECORDS(3, "no record matches"),
    /** A Get matched more than one record. */
    TOO_MANY_RECORDS(4, "more than one record matches"),
    /** A GID names no port or group. */
    INVALID_GID(5, "a GID is invalid"),
    /** The request sets too few fields. */
    INSUFFICIENT_COMPONENTS(6, "the request sets too few fields"),
    /** The sender may not ask this. */
    DENIED(7, "the request is denied"),
    /** The request should be sent again with the priority in the reply. */
    PRIORITY_SUGGESTED(8, "it suggests another priority");

    private final int code;
    private final String meaning;

    SaStatus(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    /** The meaning of a reply's status; empty if its upper byte is zero or unknown. */
    public static Optional<SaStatus> of(MadStatus status) {
        return Arrays.stream(values())
                .filter(known -> known.code == status.classSpecific())
                .findFirst();
    }

    /** The status as a reply carries it. */
    public MadStatus status() {
        return MadStatus.of(code << 8);
    }

    /** A few words for a message. */
    public String meaning() {
        return meaning;
    }
}
