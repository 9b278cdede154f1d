package io.ibmad.internal.engine;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MadTimeoutException.Reason;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;

/** Words the ways in which a request fails. */
public final class Failures {
    private Failures() {}

    static IbmadException timeout(Request request, Settings settings) {
        int attempts = request.attempts(settings);
        String problem = "no answer to " + attempts + (attempts == 1 ? " attempt of " : " attempts of ")
                + request.timeout(settings).toMillis() + " ms";
        return timeout(Reason.NO_ANSWER, request, problem + unknownEffect(request), silenceRemedy(request.target));
    }

    static IbmadException silentAgent(Request request) {
        return timeout(
                Reason.SILENT_AGENT,
                request,
                "the agent answered none of the requests before this one",
                silenceRemedy(request.target));
    }

    static IbmadException deadline(Request request) {
        return timeout(
                Reason.DEADLINE,
                request,
                "the call's deadline passed" + unknownEffect(request),
                "Ask for less, or raise the deadline");
    }

    /** For an agent that a sweep has not waited for.  */
    public static IbmadException overdue(Request request, boolean silent) {
        return timeout(
                silent ? Reason.SILENT_AGENT : Reason.DEADLINE,
                request,
                silent ? "the agent has stopped answering" : "no answer had come by the sweep's deadline",
                silenceRemedy(request.target));
    }

    static IbmadException status(Request request, MadStatus status) {
        String remedy = "";
        if (status.isBusy()) {
            remedy = "It stayed busy for the whole timeout: try again later";
        } else if (status.isRedirect()) {
            remedy = "The redirect loops, or names no LID, or needs a Q_Key that Linux cannot send with";
        } else if (status.isInvalidField()) {
            remedy = "Check that the node has this port, block or value";
        }
        return new MadStatusException(
                status, request.operation(), request.subject(), "the agent answered with status " + status, remedy);
    }

    private static IbmadException timeout(Reason reason, Request request, String problem, String remedy) {
        return new MadTimeoutException(reason, request.operation(), request.subject(), problem, remedy);
    }

    private static String unknownEffect(Request request) {
        return request.method.equals(Method.GET) || request.isTable()
                ? ""
                : "; the change may have been made all the same";
    }

    private static String silenceRemedy(Target target) {
        if (target.route() != null) {
            return "Check that the route exists and crosses only switches, and that the node needs no M_Key";
        }
        if (target.managementClass().equals(ManagementClass.ADMINISTRATION)) {
            return "Check that a master subnet manager is running; it also ignores a wrong SM_Key";
        }
        return "Check that the LID is in use and that its node is up"
                + (target.managementClass().isSubnetManagement()
                        ? " and needs no M_Key"
                        : " and in this port's partition");
    }
}
