/*
 * Fills OpenSM's structures with random bytes, and prints what its headers make of them. Each line has a structure,
 * its bytes, a field, the field's component mask (0 for unknown) and its value ("-" for unknown), all in hex.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <iba/ib_types.h>

#define RECORD(name, type) type r; start(name, &r, sizeof r)
#define MEMBER(name, mask, member) bytes(name, mask, &r.member, sizeof r.member)

static const char *record_name;
static unsigned char *record;
static size_t record_size;

static void start(const char *name, void *structure, size_t size)
{
	record_name = name;
	record = structure;
	record_size = size;
	for (size_t i = 0; i < size; i++)
		record[i] = rand();
}

static void hex(const unsigned char *data, size_t size)
{
	for (size_t i = 0; i < size; i++)
		printf("%02x", data[i]);
}

static void field(const char *name, ib_net64_t mask)
{
	printf("\n%s ", record_name);
	hex(record, record_size);
	printf(" %s %" PRIx64 " ", name, (uint64_t) cl_ntoh64(mask));
}

static void bytes(const char *name, ib_net64_t mask, const void *member, size_t size)
{
	field(name, mask);
	hex(member, size);
}

static void number(const char *name, ib_net64_t mask, unsigned value)
{
	field(name, mask);
	printf("%x", value);
}

static void mask_only(const char *name, ib_net64_t mask)
{
	field(name, mask);
	printf("-");
}

static void all_records(void)
{
	{
		RECORD("NodeRecord", ib_node_record_t);
		MEMBER("LID", IB_NR_COMPMASK_LID, lid);
		MEMBER("BaseVersion", IB_NR_COMPMASK_BASEVERSION, node_info.base_version);
		mask_only("ClassVersion", IB_NR_COMPMASK_CLASSVERSION);
		mask_only("NodeType", IB_NR_COMPMASK_NODETYPE);
		mask_only("NumPorts", IB_NR_COMPMASK_NUMPORTS);
		mask_only("SystemImageGUID", IB_NR_COMPMASK_SYSIMAGEGUID);
		mask_only("NodeGUID", IB_NR_COMPMASK_NODEGUID);
		MEMBER("PortGUID", IB_NR_COMPMASK_PORTGUID, node_info.port_guid);
		mask_only("PartitionCap", IB_NR_COMPMASK_PARTCAP);
		mask_only("DeviceID", IB_NR_COMPMASK_DEVID);
		mask_only("Revision", IB_NR_COMPMASK_REV);
		mask_only("LocalPortNum", IB_NR_COMPMASK_PORTNUM);
		mask_only("VendorID", IB_NR_COMPMASK_VENDID);
		MEMBER("NodeString", IB_NR_COMPMASK_NODEDESC, node_desc);
	}
	{
		RECORD("PortInfoRecord", ib_portinfo_record_t);
		MEMBER("EndportLID", IB_PIR_COMPMASK_LID, lid);
		MEMBER("PortNum", IB_PIR_COMPMASK_PORTNUM, port_num);
		MEMBER("Options", IB_PIR_COMPMASK_OPTIONS, options);
		MEMBER("M_Key", IB_PIR_COMPMASK_MKEY, port_info.m_key);
		mask_only("GidPrefix", IB_PIR_COMPMASK_GIDPRE);
		mask_only("LID", IB_PIR_COMPMASK_BASELID);
		mask_only("MasterSMLID", IB_PIR_COMPMASK_SMLID);
		mask_only("CapabilityMask", IB_PIR_COMPMASK_CAPMASK);
		mask_only("DiagCode", IB_PIR_COMPMASK_DIAGCODE);
		mask_only("M_KeyLeasePeriod", IB_PIR_COMPMASK_MKEYLEASEPRD);
		mask_only("LocalPortNum", IB_PIR_COMPMASK_LOCALPORTNUM);
		mask_only("LinkWidthEnabled", IB_PIR_COMPMASK_LINKWIDTHENABLED);
		mask_only("LinkWidthSupported", IB_PIR_COMPMASK_LNKWIDTHSUPPORT);
		mask_only("LinkWidthActive", IB_PIR_COMPMASK_LNKWIDTHACTIVE);
		mask_only("LinkSpeedSupported", IB_PIR_COMPMASK_LNKSPEEDSUPPORT);
		mask_only("PortState", IB_PIR_COMPMASK_PORTSTATE);
		mask_only("PortPhysicalState", IB_PIR_COMPMASK_PORTPHYSTATE);
		mask_only("LinkDownDefaultState", IB_PIR_COMPMASK_LINKDWNDFLTSTATE);
		mask_only("M_KeyProtectBits", IB_PIR_COMPMASK_MKEYPROTBITS);
		mask_only("LMC", IB_PIR_COMPMASK_LMC);
		mask_only("LinkSpeedActive", IB_PIR_COMPMASK_LINKSPEEDACTIVE);
		mask_only("LinkSpeedEnabled", IB_PIR_COMPMASK_LINKSPEEDENABLE);
		mask_only("NeighborMTU", IB_PIR_COMPMASK_NEIGHBORMTU);
		mask_only("MasterSMSL", IB_PIR_COMPMASK_MASTERSMSL);
		mask_only("VLCap", IB_PIR_COMPMASK_VLCAP);
		mask_only("InitType", IB_PIR_COMPMASK_INITTYPE);
		mask_only("VLHighLimit", IB_PIR_COMPMASK_VLHIGHLIMIT);
		mask_only("VLArbitrationHighCap", IB_PIR_COMPMASK_VLARBHIGHCAP);
		mask_only("VLArbitrationLowCap", IB_PIR_COMPMASK_VLARBLOWCAP);
		mask_only("InitTypeReply", IB_PIR_COMPMASK_INITTYPEREPLY);
		mask_only("MTUCap", IB_PIR_COMPMASK_MTUCAP);
		mask_only("VLStallCount", IB_PIR_COMPMASK_VLSTALLCNT);
		mask_only("HOQLife", IB_PIR_COMPMASK_HOQLIFE);
		mask_only("OperationalVLs", IB_PIR_COMPMASK_OPVLS);
		mask_only("PartitionEnforcementInbound", IB_PIR_COMPMASK_PARENFIN);
		mask_only("PartitionEnforcementOutbound", IB_PIR_COMPMASK_PARENFOUT);
		mask_only("FilterRawInbound", IB_PIR_COMPMASK_FILTERRAWIN);
		mask_only("FilterRawOutbound", IB_PIR_COMPMASK_FILTERRAWOUT);
		mask_only("M_KeyViolations", IB_PIR_COMPMASK_MKEYVIO);
		mask_only("P_KeyViolations", IB_PIR_COMPMASK_PKEYVIO);
		mask_only("Q_KeyViolations", IB_PIR_COMPMASK_QKEYVIO);
		mask_only("GUIDCap", IB_PIR_COMPMASK_GUIDCAP);
		mask_only("ClientReregister", IB_PIR_COMPMASK_CLIENTREREG);
		mask_only("SubnetTimeOut", IB_PIR_COMPMASK_SUBNTO);
		mask_only("RespTimeValue", IB_PIR_COMPMASK_RESPTIME);
		mask_only("LocalPhyErrors", IB_PIR_COMPMASK_LOCALPHYERR);
		mask_only("OverrunErrors", IB_PIR_COMPMASK_OVERRUNERR);
		mask_only("MaxCreditHint", IB_PIR_COMPMASK_MAXCREDHINT);
		mask_only("LinkRoundTripLatency", IB_PIR_COMPMASK_LINKRTLAT);
		MEMBER("CapabilityMask2", IB_PIR_COMPMASK_CAPMASK2, port_info.capability_mask2);
		mask_only("LinkSpeedExtActive", IB_PIR_COMPMASK_LINKSPDEXTACT);
		mask_only("LinkSpeedExtSupported", IB_PIR_COMPMASK_LINKSPDEXTSUPP);
		mask_only("LinkSpeedExtEnabled", IB_PIR_COMPMASK_LINKSPDEXTENAB);
	}
	{
		RECORD("SLtoVLMappingTableRecord", ib_slvl_table_record_t);
		MEMBER("LID", IB_SLVL_COMPMASK_LID, lid);
		MEMBER("InputPortNum", IB_SLVL_COMPMASK_IN_PORT, in_port_num);
		MEMBER("OutputPortNum", IB_SLVL_COMPMASK_OUT_PORT, out_port_num);
		number("SLtoVL15", 0, ib_slvl_table_get(&r.slvl_tbl, 15));
	}
	{
		RECORD("SwitchInfoRecord", ib_switch_info_record_t);
		MEMBER("LID", IB_SWIR_COMPMASK_LID, lid);
		MEMBER("LinearFDBCap", 0, switch_info.lin_cap);
		MEMBER("MulticastFDBTop", 0, switch_info.mcast_top);
	}
	{
		RECORD("LFTRecord", ib_lft_record_t);
		MEMBER("LID", IB_LFTR_COMPMASK_LID, lid);
		MEMBER("BlockNum", IB_LFTR_COMPMASK_BLOCK, block_num);
		MEMBER("PortBlock", 0, lft);
	}
	{
		RECORD("MFTRecord", ib_mft_record_t);
		MEMBER("LID", IB_MFTR_COMPMASK_LID, lid);
		number("Position", IB_MFTR_COMPMASK_POSITION, cl_ntoh16(r.position_block_num) >> 12);
		number("BlockNum", IB_MFTR_COMPMASK_BLOCK, cl_ntoh16(r.position_block_num) & IB_MCAST_BLOCK_ID_MASK_HO);
		MEMBER("PortMask31", 0, mft[31]);
	}
	{
		RECORD("SMInfoRecord", ib_sminfo_record_t);
		MEMBER("LID", IB_SMIR_COMPMASK_LID, lid);
		MEMBER("GUID", IB_SMIR_COMPMASK_GUID, sm_info.guid);
		MEMBER("SM_Key", IB_SMIR_COMPMASK_SMKEY, sm_info.sm_key);
		mask_only("ActCount", IB_SMIR_COMPMASK_ACTCOUNT);
		mask_only("Priority", IB_SMIR_COMPMASK_PRIORITY);
		number("SMState", IB_SMIR_COMPMASK_SMSTATE, ib_sminfo_get_state(&r.sm_info));
	}
	{
		RECORD("LinkRecord", ib_link_record_t);
		MEMBER("FromLID", IB_LR_COMPMASK_FROM_LID, from_lid);
		MEMBER("FromPort", IB_LR_COMPMASK_FROM_PORT, from_port_num);
		MEMBER("ToPort", IB_LR_COMPMASK_TO_PORT, to_port_num);
		MEMBER("ToLID", IB_LR_COMPMASK_TO_LID, to_lid);
	}
	{
		RECORD("GUIDInfoRecord", ib_guidinfo_record_t);
		MEMBER("LID", IB_GIR_COMPMASK_LID, lid);
		MEMBER("BlockNum", IB_GIR_COMPMASK_BLOCKNUM, block_num);
		MEMBER("GUID0", IB_GIR_COMPMASK_GID0, guid_info.guid[0]);
		MEMBER("GUID7", IB_GIR_COMPMASK_GID7, guid_info.guid[7]);
	}
	{
		RECORD("ServiceRecord", ib_service_record_t);
		MEMBER("ServiceID", IB_SR_COMPMASK_SID, service_id);
		MEMBER("ServiceGID", IB_SR_COMPMASK_SGID, service_gid);
		MEMBER("ServiceP_Key", IB_SR_COMPMASK_SPKEY, service_pkey);
		MEMBER("ServiceLease", IB_SR_COMPMASK_SLEASE, service_lease);
		MEMBER("ServiceKey", IB_SR_COMPMASK_SKEY, service_key);
		MEMBER("ServiceName", IB_SR_COMPMASK_SNAME, service_name);
		MEMBER("ServiceData8.1", IB_SR_COMPMASK_SDATA8_0, service_data8[0]);
		MEMBER("ServiceData8.16", IB_SR_COMPMASK_SDATA8_15, service_data8[15]);
		MEMBER("ServiceData16.1", IB_SR_COMPMASK_SDATA16_0, service_data16[0]);
		MEMBER("ServiceData16.8", IB_SR_COMPMASK_SDATA16_7, service_data16[7]);
		MEMBER("ServiceData32.1", IB_SR_COMPMASK_SDATA32_0, service_data32[0]);
		MEMBER("ServiceData32.4", IB_SR_COMPMASK_SDATA32_3, service_data32[3]);
		MEMBER("ServiceData64.1", IB_SR_COMPMASK_SDATA64_0, service_data64[0]);
		MEMBER("ServiceData64.2", IB_SR_COMPMASK_SDATA64_1, service_data64[1]);
	}
	{
		RECORD("P_KeyTableRecord", ib_pkey_table_record_t);
		MEMBER("LID", IB_PKEY_COMPMASK_LID, lid);
		MEMBER("BlockNum", IB_PKEY_COMPMASK_BLOCK, block_num);
		MEMBER("PortNum", IB_PKEY_COMPMASK_PORT, port_num);
		MEMBER("P_Key31", 0, pkey_tbl.pkey_entry[31]);
	}
	{
		RECORD("PathRecord", ib_path_rec_t);
		MEMBER("ServiceID", IB_PR_COMPMASK_SERVICEID_MSB | IB_PR_COMPMASK_SERVICEID_LSB, service_id);
		MEMBER("DGID", IB_PR_COMPMASK_DGID, dgid);
		MEMBER("SGID", IB_PR_COMPMASK_SGID, sgid);
		MEMBER("DLID", IB_PR_COMPMASK_DLID, dlid);
		MEMBER("SLID", IB_PR_COMPMASK_SLID, slid);
		number("RawTraffic", IB_PR_COMPMASK_RAWTRAFFIC, cl_ntoh32(r.hop_flow_raw) >> 31);
		number("FlowLabel", IB_PR_COMPMASK_FLOWLABEL, ib_path_rec_flow_lbl(&r));
		number("HopLimit", IB_PR_COMPMASK_HOPLIMIT, ib_path_rec_hop_limit(&r));
		MEMBER("TClass", IB_PR_COMPMASK_TCLASS, tclass);
		number("Reversible", IB_PR_COMPMASK_REVERSIBLE, r.num_path >> 7);
		number("NumbPath", IB_PR_COMPMASK_NUMBPATH, ib_path_rec_num_path(&r));
		MEMBER("P_Key", IB_PR_COMPMASK_PKEY, pkey);
		number("QoSClass", IB_PR_COMPMASK_QOS_CLASS, ib_path_rec_qos_class(&r));
		number("SL", IB_PR_COMPMASK_SL, ib_path_rec_sl(&r));
		number("MTUSelector", IB_PR_COMPMASK_MTUSELEC, ib_path_rec_mtu_sel(&r));
		number("MTU", IB_PR_COMPMASK_MTUSELEC | IB_PR_COMPMASK_MTU, ib_path_rec_mtu(&r));
		number("RateSelector", IB_PR_COMPMASK_RATESELEC, ib_path_rec_rate_sel(&r));
		number("Rate", IB_PR_COMPMASK_RATESELEC | IB_PR_COMPMASK_RATE, ib_path_rec_rate(&r));
		number("PacketLifeTimeSelector", IB_PR_COMPMASK_PKTLIFETIMESELEC, ib_path_rec_pkt_life_sel(&r));
		number("PacketLifeTime", IB_PR_COMPMASK_PKTLIFETIMESELEC | IB_PR_COMPMASK_PKTLIFETIME, ib_path_rec_pkt_life(&r));
		MEMBER("Preference", 0, preference);
	}
	{
		RECORD("VLArbitrationTableRecord", ib_vl_arb_table_record_t);
		MEMBER("LID", IB_VLA_COMPMASK_LID, lid);
		MEMBER("OutputPortNum", IB_VLA_COMPMASK_OUT_PORT, port_num);
		MEMBER("BlockNum", IB_VLA_COMPMASK_BLOCK, block_num);
		MEMBER("VLWeight31", 0, vl_arb_tbl.vl_entry[31]);
	}
	{
		RECORD("MCMemberRecord", ib_member_rec_t);
		MEMBER("MGID", IB_MCR_COMPMASK_MGID, mgid);
		MEMBER("PortGID", IB_MCR_COMPMASK_PORT_GID, port_gid);
		MEMBER("Q_Key", IB_MCR_COMPMASK_QKEY, qkey);
		MEMBER("MLID", IB_MCR_COMPMASK_MLID, mlid);
		number("MTUSelector", IB_MCR_COMPMASK_MTU_SEL, r.mtu >> 6);
		number("MTU", IB_MCR_COMPMASK_MTU_SEL | IB_MCR_COMPMASK_MTU, r.mtu & 63);
		MEMBER("TClass", IB_MCR_COMPMASK_TCLASS, tclass);
		MEMBER("P_Key", IB_MCR_COMPMASK_PKEY, pkey);
		number("RateSelector", IB_MCR_COMPMASK_RATE_SEL, r.rate >> 6);
		number("Rate", IB_MCR_COMPMASK_RATE_SEL | IB_MCR_COMPMASK_RATE, r.rate & 63);
		number("PacketLifeTimeSelector", IB_MCR_COMPMASK_LIFE_SEL, r.pkt_life >> 6);
		number("PacketLifeTime", IB_MCR_COMPMASK_LIFE_SEL | IB_MCR_COMPMASK_LIFE, r.pkt_life & 63);
		uint8_t sl, hop, scope, state;
		uint32_t flow;
		ib_member_get_sl_flow_hop(r.sl_flow_hop, &sl, &flow, &hop);
		ib_member_get_scope_state(r.scope_state, &scope, &state);
		number("SL", IB_MCR_COMPMASK_SL, sl);
		number("FlowLabel", IB_MCR_COMPMASK_FLOW, flow);
		number("HopLimit", IB_MCR_COMPMASK_HOP, hop);
		number("Scope", IB_MCR_COMPMASK_SCOPE, scope);
		number("JoinState", IB_MCR_COMPMASK_JOIN_STATE, state);
		mask_only("ProxyJoin", IB_MCR_COMPMASK_PROXY);
	}
	{
		RECORD("InformInfoRecord", ib_inform_info_record_t);
		MEMBER("SubscriberGID", IB_IIR_COMPMASK_SUBSCRIBERGID, subscriber_gid);
		MEMBER("Enum", IB_IIR_COMPMASK_ENUM, subscriber_enum);
		MEMBER("GID", IB_IIR_COMPMASK_GID, inform_info.gid);
		MEMBER("LIDRangeBegin", IB_IIR_COMPMASK_LIDRANGEBEGIN, inform_info.lid_range_begin);
		MEMBER("LIDRangeEnd", IB_IIR_COMPMASK_LIDRANGEEND, inform_info.lid_range_end);
		MEMBER("IsGeneric", IB_IIR_COMPMASK_ISGENERIC, inform_info.is_generic);
		MEMBER("Subscribe", IB_IIR_COMPMASK_SUBSCRIBE, inform_info.subscribe);
		MEMBER("Type", IB_IIR_COMPMASK_TYPE, inform_info.trap_type);
		MEMBER("TrapNumber", IB_IIR_COMPMASK_TRAPNUMB, inform_info.g_or_v.generic.trap_num);
		number("QPN", IB_IIR_COMPMASK_QPN, cl_ntoh32(r.inform_info.g_or_v.generic.qpn_resp_time_val) >> 8);
		number("RespTimeValue", IB_IIR_COMPMASK_RESPTIME, cl_ntoh32(r.inform_info.g_or_v.generic.qpn_resp_time_val) & 31);
		number("ProducerType", IB_IIR_COMPMASK_PRODTYPE, cl_ntoh32(ib_inform_info_get_prod_type(&r.inform_info)));
	}
	{
		RECORD("SAHeader", ib_sa_mad_t);
		MEMBER("SM_Key", 0, sm_key);
		MEMBER("AttributeOffset", 0, attr_offset);
		MEMBER("ComponentMask", 0, comp_mask);
	}
	{
		RECORD("Notice", ib_mad_notice_attr_t);
		number("IsGeneric", 0, ib_notice_is_generic(&r) != 0);
		number("Type", 0, ib_notice_get_type(&r));
		number("ProducerType", 0, cl_ntoh32(ib_notice_get_prod_type(&r)));
		MEMBER("TrapNumber", 0, g_or_v.generic.trap_num);
		MEMBER("IssuerLID", 0, issuer_lid);
		MEMBER("DataDetails", 0, data_details.raw_data);
		MEMBER("IssuerGID", 0, issuer_gid);
		MEMBER("GIDADDR", 0, data_details.ntc_64_67.gid);
		MEMBER("SwitchLIDADDR", 0, data_details.ntc_128.sw_lid);
		MEMBER("LIDADDR", 0, data_details.ntc_129_131.lid);
		MEMBER("LIDADDR", 0, data_details.ntc_144.lid);
		MEMBER("LIDADDR", 0, data_details.ntc_145.lid);
		MEMBER("LIDADDR", 0, data_details.ntc_256.lid);
		MEMBER("LIDADDR", 0, data_details.ntc_257_258.lid1);
		MEMBER("PORTNO", 0, data_details.ntc_129_131.port_num);
		number("OtherLocalChanges", 0, r.data_details.ntc_144.local_changes & TRAP_144_MASK_OTHER_LOCAL_CHANGES);
		MEMBER("CAPABILITYMASK", 0, data_details.ntc_144.new_cap_mask);
		MEMBER("ChangeFlags", 0, data_details.ntc_144.change_flgs);
		MEMBER("SYSTEMIMAGEGUID", 0, data_details.ntc_145.new_sys_guid);
		MEMBER("METHOD", 0, data_details.ntc_256.method);
		MEMBER("ATTRIBUTEID", 0, data_details.ntc_256.attr_id);
		MEMBER("LIDADDR2", 0, data_details.ntc_257_258.lid2);
		number("PKEY", 0, cl_ntoh32(r.data_details.ntc_257_258.key) & 0xffff);
		MEMBER("SWLIDADDR", 0, data_details.ntc_259.sw_lid);
		MEMBER("SWPORTNO", 0, data_details.ntc_259.port_no);
	}
}

int main(void)
{
	for (int round = 0; round < 16; round++)
		all_records();
}
