/*
 * The same work as the Java benchmarks, through libibmad. Prints "name value" lines.
 *
 * usage: peer codec | peer get PORTS_FILE | peer sweep PORTS_FILE | peer ber LOCAL_PORTS_FILE
 */
#include <infiniband/mad.h>
#include <infiniband/umad.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RUNS = 5, CODEC_LOOPS = 500000, GETS = 1000, MOST_PORTS = 400000, MELLANOX_CLASS = 0x0a };

static uint8_t umad[1024], data[IB_MAD_SIZE];
static volatile uint64_t sink;
static struct ibmad_port *local;
static int lids[MOST_PORTS], ports[MOST_PORTS], port_count;

/* Prints the time that the work takes in each run, in units of that many nanoseconds. */
static inline void report(const char *name, void (*work)(void), int runs, int loops, double unit_ns)
{
	for (int run = 0; run < runs; run++) {
		struct timespec start, end;

		clock_gettime(CLOCK_MONOTONIC, &start);
		for (int i = 0; i < loops; i++)
			work();
		clock_gettime(CLOCK_MONOTONIC, &end);
		printf("%s %f\n", name, ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / loops / unit_ns);
	}
}

/* What pma_query_via and mad_rpc do up to umad_send. */
static void encode(void)
{
	ib_rpc_t rpc = { .mgtclass = IB_PERFORMANCE_CLASS, .method = IB_MAD_METHOD_GET, .attr.id = IB_GSI_PORT_COUNTERS,
			 .datasz = IB_PC_DATA_SZ, .dataoffs = IB_PC_DATA_OFFS };
	ib_portid_t to = { .lid = 7, .qp = 1, .qkey = IB_DEFAULT_QP1_QKEY };

	mad_set_field(data, 0, IB_PC_PORT_SELECT_F, 1);
	memset(umad, 0, umad_size() + IB_MAD_SIZE);
	sink = mad_build_pkt(umad, &rpc, &to, NULL, data);
}

/* The typed getters are libibmad's fastest way: mad_decode_field first has to choose between them. */
static inline void decode(int first, int last)
{
	for (int field = first; field < last; field++)
		sink = mad_get_field(data, 0, field);
}

static void decode_port_counters(void)
{
	decode(IB_PC_FIRST_F, IB_PC_LAST_F);
}

static void decode_port_info(void)
{
	sink = mad_get_field64(data, 0, IB_PORT_MKEY_F);
	sink = mad_get_field64(data, 0, IB_PORT_GID_PREFIX_F);
	decode(IB_PORT_LID_F, IB_PORT_LAST_F);
	decode(IB_PORT_CAPMASK2_F, IB_PORT_CAPMASK2_F + 1);
	decode(IB_PORT_LINK_SPEED_EXT_ACTIVE_F, IB_PORT_LINK_SPEED_EXT_LAST_F);
}

static void query(int index, int attribute)
{
	ib_portid_t to = { .lid = lids[index] };

	memset(data, 0, sizeof(data));
	if (!pma_query_via(data, &to, ports[index], 0, attribute, local))
		exit(1);
}

static void get(void)
{
	query(0, IB_GSI_PORT_COUNTERS);
}

static void sweep(void)
{
	for (int i = 0; i < port_count; i++) {
		query(i, IB_GSI_PORT_COUNTERS);
		query(i, IB_GSI_PORT_COUNTERS_EXT);
	}
}

/* Gets the statistics group of the register PPCNT. Here each port is given by its local port. */
static void bit_errors(void)
{
	enum { BLOCK_FORM = 0x51, PPCNT = 0x5008, STATISTICS = 0x16, REGISTER = 12 };
	ib_vendor_call_t call = { .method = IB_MAD_METHOD_GET, .mgmt_class = MELLANOX_CLASS, .attrid = BLOCK_FORM,
				  .mod = PPCNT };
	for (int i = 0; i < port_count; i++) {
		ib_portid_t to = { .lid = lids[i] };
		memset(data, 0, sizeof(data));
		data[REGISTER + 1] = ports[i];
		data[REGISTER + 3] = STATISTICS;
		if (!ib_vendor_call_via(data, &to, &call, local))
			exit(1);
	}
}

int main(int argc, char **argv)
{
	if (argc == 2) {
		report("pmaGet", encode, RUNS, CODEC_LOOPS, 1);
		report("portCounters", decode_port_counters, RUNS, CODEC_LOOPS, 1);
		report("portInfo", decode_port_info, RUNS, CODEC_LOOPS, 1);
		return 0;
	}

	FILE *file = argc == 3 ? fopen(argv[2], "r") : NULL;
	int class = file && !strcmp(argv[1], "ber") ? MELLANOX_CLASS : IB_PERFORMANCE_CLASS;

	if (!file || !(local = mad_rpc_open_port(NULL, 0, &class, 1)))
		return 2;
	while (port_count < MOST_PORTS && fscanf(file, "%d %d", &lids[port_count], &ports[port_count]) == 2)
		port_count++;
	if (!strcmp(argv[1], "get"))
		report("get", get, RUNS, GETS, 1e3);
	else if (!strcmp(argv[1], "ber"))
		report("loop", bit_errors, 3, 1, 1e6);
	else
		report("sweep", sweep, 3, 1, 1e6);
	return 0;
}
