package io.ibmad.internal.engine;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MadTimeoutException.Reason;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.keys.KeyKind;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.MadAddress;

/** Makes the exception for each way in which a request fails. */
public final class Failures {
    private Failures() {}

    static IbmadException timeout(Request request, Settings settings) {
        int attempts = request.attempts(settings);
        String problem = "no answer to " + attempts + (attempts == 1 ? " attempt of " : " attempts of ")
                + request.timeout(settings).toMillis() + " ms";
        return timeout(Reason.NO_ANSWER, request, problem + unknownEffect(request), silenceRemedy(request));
    }

    static IbmadException silentAgent(Request request) {
        return timeout(
                Reason.SILENT_AGENT,
                request,
                "the agent answered none of the requests before this one",
                silenceRemedy(request));
    }

    static IbmadException deadline(Request request) {
        return timeout(
                Reason.DEADLINE,
                request,
                "the call's deadline passed" + unknownEffect(request),
                "Ask for less, or raise the deadline");
    }

    /** The failure of a request whose answer a sweep has stopped waiting for. */
    public static IbmadException overdue(Request request, boolean silent) {
        return timeout(
                silent ? Reason.SILENT_AGENT : Reason.DEADLINE,
                request,
                silent ? "the agent has stopped answering" : "no answer had come by the sweep's deadline",
                silenceRemedy(request));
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

    /** A saved fabric fails a request as it is sent. It knows the problem, but not how the request is worded. */
    static IbmadException unsent(Request request, IbmadException cause) {
        return switch (cause) {
            case NotSupportedException _ ->
                new NotSupportedException(request.operation(), request.subject(), cause.problem(), cause.remedy());
            case MadTimeoutException timeout -> timeout(timeout.reason(), request, cause.problem(), cause.remedy());
            case MadStatusException refusal -> status(request, refusal.status());
            case MalformedMadException _ -> request.malformed(cause.problem());
            default -> cause;
        };
    }

    private static IbmadException timeout(Reason reason, Request request, String problem, String remedy) {
        return new MadTimeoutException(reason, request.operation(), request.subject(), problem, remedy);
    }

    private static String unknownEffect(Request request) {
        return request.method.equals(Method.GET) || request.isTable()
                ? ""
                : "; the change may have been made all the same";
    }

    private static String silenceRemedy(Request request) {
        Target target = request.target;
        if (target.managementClass().equals(ManagementClass.ADMINISTRATION)) {
            return (request.isTable() ? "A long table may need a longer timeout. " : "")
                    + "Check that a master subnet manager is running; it also ignores a wrong SM_Key,"
                    + " and under a strict trust model most requests without one";
        }
        KeyKind key = KeyKind.of(target.managementClass());
        if (target.route() != null) {
            return "Check that the route exists and crosses only switches, and that the node needs no " + key;
        }
        String remedy =
                "Check that the LID is in use and that its node is up" + (key == null ? "" : " and needs no " + key);
        return target.managementClass().isSubnetManagement()
                ? remedy
                : remedy + "; it or this port must be a full member of partition " + Numbers.hex(partition(target), 4);
    }

    private static int partition(Target target) {
        int pKey = target.address().pKey();
        return (pKey == MadAddress.DEFAULT_P_KEY ? 0xffff : pKey) & 0x7fff;
    }
}
