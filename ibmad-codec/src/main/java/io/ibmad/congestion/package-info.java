/**
 * The attributes of the congestion control class. A switch marks the packets that meet congestion, their receiver tells
 * their sender, and the sender then slows down by an entry of its {@link io.ibmad.congestion.CongestionControlTable}.
 */
package io.ibmad.congestion;
