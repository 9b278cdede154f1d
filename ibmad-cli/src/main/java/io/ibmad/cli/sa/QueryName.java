package io.ibmad.cli.sa;

import java.util.Arrays;
import java.util.Optional;

/** What saquery can be asked for. The constants are its short query names, then the queries that only options select. */
enum QueryName {
    CPI("ClassPortInfo"),
    NR("NodeRecord"),
    PIR("PortInfoRecord"),
    SL2VL("SL2VLTableRecord"),
    PKTR("PKeyTableRecord"),
    VLAR("VLArbitrationTableRecord"),
    IIR("InformInfoRecord"),
    LR("LinkRecord"),
    SR("ServiceRecord"),
    PR("PathRecord"),
    MCMR("MCMemberRecord"),
    LFTR("LFTRecord"),
    MFTR("MFTRecord"),
    GIR("GUIDInfoRecord"),
    SWIR("SwitchInfoRecord"),
    SMIR("SMInfoRecord"),
    NODES,
    ADAPTER_LIST,
    LIDS_OF_NAME,
    LID_OF_NAME,
    GUIDS_OF_NAME,
    NAME_OF_LID,
    NAME_OF_GUID,
    MANAGERS,
    GROUPS,
    MEMBERS;

    private final String longName;

    QueryName() {
        this("");
    }

    QueryName(String longName) {
        this.longName = longName;
    }

    static Optional<QueryName> of(String word) {
        return Arrays.stream(values())
                .filter(query -> !query.longName.isEmpty())
                .filter(query -> query.name().equalsIgnoreCase(word) || query.longName.equalsIgnoreCase(word))
                .findFirst();
    }
}
