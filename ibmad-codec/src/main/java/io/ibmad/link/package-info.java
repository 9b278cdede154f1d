/** The state, width and speed of a link. Each is a {@link io.ibmad.attribute.Code}, which {@code ==} compares. */
package io.ibmad.link;
