package io.ibmad.internal.survey;

/**
 * How sure it is that the latest in a series of readings came from its port. An unconfirmed reading next to a confirmed
 * one shows that the fabric is changing: another device may have taken the LID and died just after it answered. That
 * cannot happen twice in a row, so two unconfirmed readings vouch for each other.
 */
public enum Confidence {
    /** There is no reading yet. */
    NONE,
    /** The series has one reading, which is unconfirmed. */
    ALONE,
    /** The reading is unconfirmed, and is not the first. */
    UNCONFIRMED,
    /** The port was shown to own the LID. */
    CONFIRMED;

    /** Whether the next reading must be passed over. The one after it is compared with the last that was kept. */
    public boolean skips(boolean nextIsConfirmed) {
        return this == CONFIRMED && !nextIsConfirmed;
    }

    /** Whether the series must begin again at the next reading. */
    public boolean restartsAt(boolean nextIsConfirmed) {
        return this == ALONE && nextIsConfirmed;
    }

    /** The confidence after the next reading, whether that was kept or skipped. */
    public Confidence after(boolean nextIsConfirmed) {
        if (nextIsConfirmed) {
            return CONFIRMED;
        }
        return this == NONE ? ALONE : UNCONFIRMED;
    }
}
