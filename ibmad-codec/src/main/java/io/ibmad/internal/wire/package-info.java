/** The parts of the wire format that only the engine and the simulator need. They are not API. */
package io.ibmad.internal.wire;
