/**
 * The snapshot file, version 1. Every file that a release has written must still open.
 *
 * <p>A file starts with {@code 89 "IBSNAP" 0d 0a 00}, a 16-bit version and a 16-bit number of sections. Each section
 * then has a four-letter name and its 32-bit packed and unpacked sizes, all big-endian. The sections follow, each a
 * zlib stream. A reader passes over unknown sections, and over what follows the known values of a section. Any other
 * addition needs a new version.
 *
 * <p>In a section every number is unsigned LEB128. Bytes, UTF-8 text and {@code [lists]} follow their length, and
 * {@code x?} follows a 0 or 1 that says whether it is there. A <i>port</i> is a node GUID and a number, and a
 * <i>route</i> a list of exit ports. Attributes are their wire bytes, or no bytes. Times are microseconds: the first
 * since 1970, and the others since the first.
 *
 * <pre>
 * ABOU      time?, simulated; the local port's adapter (text), number, state, physical state, rate (text), LID, LMC,
 *           SM LID, SM SL, GID prefix, GUID, capability mask and plane; [time of a sample]; [text on what was missed]
 *
 * TOPO      [node]; [link: node index and port number, twice]; origin port?; [gap]; failure of all SMPs?
 * node      type, GUID, number of ports, description, vendor, device, system GUID or 0, enhanced port 0, NodeInfo,
 *           route?, SwitchInfo; then each port, from 0 on a switch
 * its port  on an end port GUID?, LID, LMC, route?; PortInfo; if there is one, bits for FDR10 supported (1),
 *           enabled (2) and active (4) and for an unknown speed (8); if not, width? and (speed family, code)?
 * gap       port, then 0 (unknown peer) or 1 (unanswered) with route and failure; 2 (duplicate) with GUID and first
 *           port; or 3 (from a file) with 0 peer, 1 state or 2 details
 *
 * ANSW      number of answers; [address, [question, time, answer]]
 * address   0 and an end port; 1 and the port beyond which someone unknown is; 2 and a LID without a single owner;
 *           3, the administrator
 * question  sample, or 0 for all; class, class version, method, attribute, modifier, body. Attribute 0 stands for all
 *           that a failed agent was not asked in the class.
 * answer    0 with status, length and body of the reply; 1, silence; 2 with a failure
 * failure   kind, status, operation, target, problem, remedy, all text but the status. The kinds are "no answer",
 *           "silent agent", "deadline", "refused", "malformed", "not applicable", "not asked", "port down",
 *           "no subnet manager", "SMPs blocked" and "permission denied"; any other reads as "not asked".
 * </pre>
 *
 * <p>A body is an SMP's 64 bytes of data, a performance MAD from byte 64, or any other from byte 24, with keys zeroed
 * and without the zeros at its end. Speed families count from 0: LinkSpeed, FDR10, LinkSpeedExt, LinkSpeedExt2. The
 * planes of a port are end ports with one GUID and LID, as in a topology.
 */
package io.ibmad.internal.snapshot.format;
