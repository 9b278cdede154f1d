package io.ibmad.cli.monitor;

import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import java.net.InetSocketAddress;

/** Reads {@code --listen}. */
final class ListenAddress {
    private static final int MAX_TCP_PORT = 65_535;

    private ListenAddress() {}

    /** A port alone means loopback. After a bare colon it means every interface, as for other exporters. */
    static InetSocketAddress parse(String text) {
        int colon = text.lastIndexOf(':');
        int port = Numbers.parse("TCP port", text.substring(colon + 1), 0, MAX_TCP_PORT);
        if (colon == 0) {
            return new InetSocketAddress(port);
        }
        InetSocketAddress address = new InetSocketAddress(colon < 0 ? "127.0.0.1" : text.substring(0, colon), port);
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("Cannot listen on " + Text.excerpt(text) + ": unknown host.");
        }
        return address;
    }
}
