package io.ibmad.internal.snapshot;

import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.NotSupportedException;
import io.ibmad.failure.PortUnavailableException;
import java.util.Map;

/**
 * An exception as it is saved.
 *
 * @param kind one of the words that the package {@code format} lists
 * @param status that of a refusal, and else 0
 */
public record Failure(String kind, int status, String operation, String target, String problem, String remedy) {
    /** These words are part of the file format, so they do not follow the names of classes or constants. */
    private static final Map<String, MadTimeoutException.Reason> TIMEOUTS = Map.of(
            "no answer", MadTimeoutException.Reason.NO_ANSWER,
            "silent agent", MadTimeoutException.Reason.SILENT_AGENT,
            "deadline", MadTimeoutException.Reason.DEADLINE);

    private static final Map<String, PortUnavailableException.Reason> LOCAL_PORT = Map.of(
            "port down", PortUnavailableException.Reason.PORT_DOWN,
            "no subnet manager", PortUnavailableException.Reason.NO_SUBNET_MANAGER,
            "SMPs blocked", PortUnavailableException.Reason.SMPS_BLOCKED,
            "permission denied", PortUnavailableException.Reason.PERMISSION_DENIED);

    private static final String REFUSED = "refused";
    private static final String MALFORMED = "malformed";
    private static final String NOT_APPLICABLE = "not applicable";
    private static final String NOT_ASKED = "not asked";

    /** Keeps the parts of the exception's message, and which of the four answers it is. */
    public static Failure of(IbmadException cause) {
        String kind = switch (cause) {
            case MadTimeoutException timeout -> wordFor(timeout.reason(), TIMEOUTS);
            case PortUnavailableException port -> wordFor(port.reason(), LOCAL_PORT);
            case MadStatusException _ -> REFUSED;
            case MalformedMadException _ -> MALFORMED;
            case NotSupportedException _ -> NOT_APPLICABLE;
            default -> NOT_ASKED;
        };
        int status =
                cause instanceof MadStatusException refusal ? refusal.status().code() : 0;
        return new Failure(kind, status, cause.operation(), cause.target(), cause.problem(), cause.remedy());
    }

    /** A new exception. A kind that a later release has added counts as not asked. */
    public IbmadException toException() {
        if (TIMEOUTS.containsKey(kind)) {
            return new MadTimeoutException(TIMEOUTS.get(kind), operation, target, problem, remedy);
        }
        if (LOCAL_PORT.containsKey(kind)) {
            return new PortUnavailableException(LOCAL_PORT.get(kind), operation, target, problem, remedy);
        }
        return switch (kind) {
            case REFUSED -> new MadStatusException(MadStatus.of(status), operation, target, problem, remedy);
            case MALFORMED -> new MalformedMadException(operation, target, problem);
            case NOT_APPLICABLE -> new NotSupportedException(operation, target, problem, remedy);
            default -> new NotFoundException(operation, target, problem, remedy);
        };
    }

    private static <R> String wordFor(R reason, Map<String, R> words) {
        return words.entrySet().stream()
                .filter(word -> word.getValue().equals(reason))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(NOT_ASKED);
    }
}
