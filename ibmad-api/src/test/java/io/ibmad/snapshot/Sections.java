package io.ibmad.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Takes a snapshot's file apart and puts it together again, by the documented format alone. */
final class Sections {
    private static final byte[] START = HexFormat.of().parseHex("894942534e41500d0a000001");

    private Sections() {}

    static Map<String, byte[]> unpack(byte[] file) throws IOException {
        ByteBuffer table = ByteBuffer.wrap(file).position(START.length);
        int count = table.getShort();
        int offset = table.position() + 12 * count;
        Map<String, byte[]> sections = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            byte[] name = new byte[4];
            int packed = table.get(name).getInt();
            sections.put(
                    new String(name, US_ASCII),
                    new InflaterInputStream(new ByteArrayInputStream(file, offset, packed)).readNBytes(table.getInt()));
            offset += packed;
        }
        return sections;
    }

    static byte[] pack(Map<String, byte[]> sections) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(START.length + 2 + 12 * sections.size())
                .put(START)
                .putShort((short) sections.size());
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (var section : sections.entrySet()) {
            int start = body.size();
            try (OutputStream out = new DeflaterOutputStream(body)) {
                out.write(section.getValue());
            }
            header.put(section.getKey().getBytes(US_ASCII))
                    .putInt(body.size() - start)
                    .putInt(section.getValue().length);
        }
        return ByteBuffer.allocate(header.capacity() + body.size())
                .put(header.array())
                .put(body.toByteArray())
                .array();
    }
}
