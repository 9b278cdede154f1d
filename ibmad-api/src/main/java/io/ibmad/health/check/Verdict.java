package io.ibmad.health.check;

/** Takes what one {@link Check} has to say. It is for that check's thread alone. */
public interface Verdict {
    /** Reports a finding. Among findings of one severity, the order is kept. */
    void add(Finding finding);

    /** Says in a few words what was looked at, such as {@code 27 links}. */
    void checked(String what);

    /** Says why there is nothing to check here. The report can still be healthy. */
    void notApplicable(String reason);

    /** Says that a part could not be judged. What is missing from the {@link Evidence} is reported without this. */
    void missed(String what);

    /** Says why the check could not run. */
    void notRun(String reason);
}
