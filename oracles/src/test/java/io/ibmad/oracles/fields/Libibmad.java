package io.ibmad.oracles.fields;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.ibmad.oracles.support.Tools;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The field table of the installed libibmad. */
@SuppressWarnings("restricted")
final class Libibmad {
    /** Room for any value: an int or long in the host's byte order, or an array as on the wire. */
    static final int VALUE_SIZE = 256;

    private static final Path HEADER = Path.of("/usr/include/infiniband/mad.h");
    private static final int TEXT_SIZE = 4096;

    private final SymbolLookup library;
    private final MethodHandle decode;
    private final MethodHandle encode;
    private final MethodHandle print;
    private final List<CField> fields = new ArrayList<>();

    /**
     * One row of the table.
     *
     * @param id the constant in mad.h, without {@code IB_} and {@code _F}
     */
    record CField(String id, int index, String label) {}

    Libibmad() throws IOException {
        Tools.require(Files.exists(HEADER), "libibmad-dev is not installed");
        library = SymbolLookup.libraryLookup("libibmad.so.5", Arena.global());
        decode = function("mad_decode_field", FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, ADDRESS));
        encode = function("mad_encode_field", FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, ADDRESS));
        print = function("mad_dump_val", FunctionDescriptor.of(ADDRESS, JAVA_INT, ADDRESS, JAVA_INT, ADDRESS));
        MethodHandle name = function("mad_field_name", FunctionDescriptor.of(ADDRESS, JAVA_INT));

        String constants = Files.readString(HEADER)
                .replaceAll("(?s)/\\*.*?\\*/", "")
                .replaceAll("(?s).*enum MAD_FIELDS \\{(.*?)IB_FIELD_LAST_.*", "$1");
        Matcher constant = Pattern.compile("IB_(\\w+?)(?:_F)?\\s*(=\\s*\\w+)?,").matcher(constants);
        int index = -1;
        while (constant.find()) {
            // The only constants with a value are other names for the one before.
            index += constant.group(2) == null ? 1 : 0;
            String label =
                    ((MemorySegment) call(name, index)).reinterpret(TEXT_SIZE).getString(0);
            if (!label.isEmpty() && !constant.group(1).endsWith("_FIRST")) {
                fields.add(new CField(constant.group(1), index, label));
            }
        }
    }

    List<CField> fields() {
        return fields;
    }

    byte[] read(CField field, byte[] wire) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = arena.allocate(VALUE_SIZE, 8);
            call(decode, arena.allocateFrom(JAVA_BYTE, wire), field.index(), value);
            return value.toArray(JAVA_BYTE);
        }
    }

    /** Returns a copy of {@code wire} with the field changed. */
    byte[] write(CField field, byte[] wire, byte[] value) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment copy = arena.allocateFrom(JAVA_BYTE, wire);
            call(encode, copy, field.index(), arena.allocateFrom(JAVA_BYTE, value));
            return copy.toArray(JAVA_BYTE);
        }
    }

    String print(CField field, byte[] wire) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(TEXT_SIZE);
            call(print, field.index(), text, TEXT_SIZE, arena.allocateFrom(JAVA_BYTE, read(field, wire)));
            return text.getString(0);
        }
    }

    private MethodHandle function(String name, FunctionDescriptor signature) {
        return Linker.nativeLinker().downcallHandle(library.findOrThrow(name), signature);
    }

    private static Object call(MethodHandle function, Object... arguments) {
        try {
            return function.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }
}
