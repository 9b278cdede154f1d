/** Start at {@code Fabric}: it opens a local port, and leads to each area of management. */
package io.ibmad;
