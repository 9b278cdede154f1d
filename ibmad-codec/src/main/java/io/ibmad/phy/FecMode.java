package io.ibmad.phy;

import io.ibmad.attribute.Code;
import io.ibmad.internal.codec.Numbers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A link's forward error correction, by the codes of the PDDR register. PortInfoExtended numbers them differently. */
public final class FecMode extends Code {
    /** A Reed-Solomon code of {@code length} ten-bit symbols, of which {@code data} carry data. */
    private record Scheme(String prefix, int length, int data, boolean retransmits) {}

    private static final Scheme OTHER = new Scheme("", 0, 0, false);
    private static final List<Scheme> SCHEMES = List.of(
            OTHER,
            OTHER,
            new Scheme("", 528, 514, false),
            new Scheme("", 271, 257, false),
            new Scheme("quad ", 544, 514, false),
            new Scheme("quad ", 546, 516, true),
            new Scheme("interleaved ", 544, 514, false),
            new Scheme("", 544, 514, false),
            new Scheme("octet ", 546, 516, true),
            new Scheme("", 272, 258, false),
            new Scheme("interleaved ", 272, 258, false),
            new Scheme("interleaved ", 544, 514, true),
            new Scheme("", 544, 514, true),
            new Scheme("", 271, 257, true),
            new Scheme("", 272, 258, true),
            new Scheme("interleaved ", 272, 258, true),
            new Scheme("double ", 288, 258, true),
            new Scheme("quad ", 288, 258, true),
            new Scheme("octet ", 288, 258, true));

    /** Filled as codes are met, since few of the 65,536 ever occur. */
    private static final Map<Integer, FecMode> SEEN = new ConcurrentHashMap<>();

    /** No error correction. */
    public static final FecMode NONE = of(0);

    /** RS(528,514), which EDR links use. */
    public static final FecMode RS_528 = of(2);

    /** RS(544,514), which links use from HDR on. */
    public static final FecMode RS_544 = of(7);

    /** RS(544,514), and what it cannot correct is sent again. */
    public static final FecMode RS_544_PLR = of(12);

    private FecMode(int code) {
        super(code);
    }

    /** Returns the instance for a code, and refuses one that does not fit 16 bits. */
    public static FecMode of(int code) {
        return SEEN.computeIfAbsent(Numbers.checkRange("FEC mode", code, 0, 0xffff), FecMode::new);
    }

    /** The bits in a codeword; 0 unless this is a known Reed-Solomon code. */
    public int codewordBits() {
        return 10 * scheme().length();
    }

    /** The most wrong symbols in a codeword that can be corrected; 0 unless this is a known Reed-Solomon code. */
    public int correctableSymbols() {
        return (scheme().length() - scheme().data()) / 2;
    }

    /** Whether a codeword that cannot be corrected is sent again, which is called physical layer retransmission. */
    public boolean retransmits() {
        return scheme().retransmits();
    }

    private Scheme scheme() {
        return code() < SCHEMES.size() ? SCHEMES.get(code()) : OTHER;
    }

    /** Prints {@code none}, {@code RS(544,514)} or {@code RS(544,514)+PLR}, and an unknown code as {@code ?(40)}. */
    @Override
    public String toString() {
        Scheme scheme = scheme();
        if (scheme.length() == 0) {
            return code() == 0 ? "none" : code() == 1 ? "Fire code" : "?(" + code() + ")";
        }
        return scheme.prefix() + "RS(" + scheme.length() + "," + scheme.data() + ")"
                + (scheme.retransmits() ? "+PLR" : "");
    }
}
