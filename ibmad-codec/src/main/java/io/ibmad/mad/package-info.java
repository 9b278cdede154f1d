/** What all management datagrams share: classes, methods, headers and ClassPortInfo. */
package io.ibmad.mad;
