/** Captures of MADs in pcap files, which Wireshark decodes and {@code ibdump} also writes. */
package io.ibmad.capture;
