package io.ibmad.cli.capture;

import io.ibmad.attribute.Attribute;
import io.ibmad.capture.CaptureReader;
import io.ibmad.capture.CapturedMad;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.support.ExitStatus;
import io.ibmad.cli.support.Tool;
import io.ibmad.notice.Notice;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code decode}. */
@Command(description = "Print the MADs of a capture from --capture or ibdump, field by field.")
@SuppressWarnings("NullAway.Init") // picocli sets the file
public final class DecodeCommand extends Tool {
    private static final int BYTES_PER_LINE = 32;

    @Option(
            names = {"-s", "--summary"},
            description = "Print one line for each MAD.")
    private boolean summary;

    @Parameters(paramLabel = "FILE", description = "A pcap file.")
    private Path file;

    private long count;

    @Override
    public Integer call() {
        CaptureReader.read(file, message -> {
            count++;
            if (json()) {
                printJson(toJson(message));
            } else {
                print(message);
            }
        });
        if (count == 0) {
            warn(file + " holds no MAD.");
        }
        return ExitStatus.OK;
    }

    private void print(CapturedMad message) {
        out().println("#" + count + " " + message.time() + " " + message);
        if (summary) {
            return;
        }
        List<Attribute<?>> attributes = message.attributes();
        message.headers().forEach(this::print);
        attributes.forEach(this::print);
        byte[] data = message.mad().data();
        if (attributes.isEmpty() && data.length > 0) {
            out().println("  Data");
            for (int from = 0; from < data.length; from += BYTES_PER_LINE) {
                out().println("    "
                        + HexFormat.of().formatHex(data, from, Math.min(data.length, from + BYTES_PER_LINE)));
            }
        }
        out().println();
    }

    private void print(Attribute<?> attribute) {
        out().println("  " + attribute.type());
        // A notice hides its details since they may hold a key, but a capture has none.
        String fields = attribute instanceof Notice notice ? notice.dump(Notice.TYPE.fields(), true) : attribute.dump();
        out().print(fields.indent(4));
    }

    private static Object toJson(CapturedMad message) {
        return Json.object(
                "time", message.time(),
                "source", message.envelope().source(),
                "destination", message.envelope().destination(),
                "headers", message.headers().stream().map(DecodeCommand::toJson),
                "attributes", message.attributes().stream().map(DecodeCommand::toJson),
                "data", HexFormat.of().formatHex(message.mad().data()));
    }

    private static Object toJson(Attribute<?> attribute) {
        return Json.object("type", attribute.type().name(), "fields", attribute);
    }
}
