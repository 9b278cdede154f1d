package io.ibmad.forwarding;

/** Keeps the exported package from being empty. */
interface Placeholder {}
