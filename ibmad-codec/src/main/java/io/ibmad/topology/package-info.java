/** A fabric's nodes, ports and cables as one immutable value. */
package io.ibmad.topology;
