package io.ibmad.oracles.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;

/** A client for servers that a test has started on loopback. */
final class Http {
    private Http() {}

    static HttpURLConnection open(int port, String path) throws IOException {
        return (HttpURLConnection)
                URI.create("http://127.0.0.1:" + port + path).toURL().openConnection(Proxy.NO_PROXY);
    }

    /** The body, after its status unless that is 200. While nothing listens, the exception's text. */
    static String get(int port, String path) {
        try {
            HttpURLConnection connection = open(port, path);
            int status = connection.getResponseCode();
            boolean ok = status == HttpURLConnection.HTTP_OK;
            try (InputStream body = ok ? connection.getInputStream() : connection.getErrorStream()) {
                return (ok ? "" : status + " ") + (body == null ? "" : new String(body.readAllBytes(), UTF_8));
            }
        } catch (IOException e) {
            return e.toString();
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** The port in the address that an exporter has printed. */
    static int portIn(String output) {
        return Integer.parseInt(output.replaceAll("(?s).*http://127\\.0\\.0\\.1:(\\d+)/metrics.*", "$1"));
    }
}
