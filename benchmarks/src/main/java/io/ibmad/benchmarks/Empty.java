package io.ibmad.benchmarks;

/** The least that a Java program costs, which the command's start is measured against. */
public final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
}
