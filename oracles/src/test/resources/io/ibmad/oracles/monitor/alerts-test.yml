# Unit tests of alerts.yml for promtool. A value is one minute.
rule_files: [alerts.yml]
tests:
  - name: a pulled cable is one alert, through a restart of the exporter and a change of name
    interval: 1m
    input_series:
      - {series: 'ibmad_cable_up{instance="a",guid="0x1",port="3"}', values: 1 0x4 stale _x3 0x5 1x3}
      - series: ibmad_port_info{instance="a",guid="0x1",port="3",node="leaf1",label="2/1",peer_guid="0x9",peer_port="1",peer_node="gpu7"}
        values: 1x5 stale
      - series: ibmad_port_info{instance="a",guid="0x1",port="3",node="leaf01",peer_guid="0x9",peer_port="1",peer_node="gpu7"}
        values: _x10 1x9
    alert_rule_test:
      - {eval_time: 2m, alertname: InfiniBandCableDown}
      - eval_time: 3m
        alertname: InfiniBandCableDown
        exp_alerts:
          - exp_labels: &cable {severity: warning, instance: a, guid: "0x1", port: "3"}
            exp_annotations: {summary: The cable has no link., where: leaf1 port 3 (2/1) to gpu7 port 1}
      - eval_time: 8m
        alertname: InfiniBandCableDown
        exp_alerts: [{exp_labels: *cable, exp_annotations: {summary: The cable has no link., where: 0x1 port 3}}]
      - eval_time: 10m
        alertname: InfiniBandCableDown
        exp_alerts:
          - {exp_labels: *cable, exp_annotations: {summary: The cable has no link., where: leaf01 port 3 to gpu7 port 1}}
      - {eval_time: 17m, alertname: InfiniBandCableDown}

  - name: a lost switch is one alert, whichever end speaks for its cables
    interval: 1m
    input_series:
      - {series: 'ibmad_switch_up{instance="a",guid="0x2"}', values: 0x9}
      - {series: 'ibmad_cable_up{instance="a",guid="0x1",port="1"}', values: 0x9}
      - {series: 'ibmad_cable_up{instance="a",guid="0x2",port="2"}', values: 0x9}
      - {series: 'ibmad_port_info{instance="a",guid="0x1",port="1",peer_guid="0x2"}', values: 1x9}
      - {series: 'ibmad_port_info{instance="a",guid="0x2",port="2",node="leaf2",peer_guid="0x3"}', values: 1x9}
    alert_rule_test:
      - {eval_time: 5m, alertname: InfiniBandCableDown}
      - eval_time: 5m
        alertname: InfiniBandSwitchLost
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, guid: "0x2"}
            exp_annotations: {summary: The switch is out of reach., where: leaf2}

  - name: the far end tells of a flapping cable while the near end's counter is full
    interval: 1m
    input_series:
      - {series: 'ibmad_cable_up{instance="a",guid="0x1",port="3"}', values: 1x9}
      - {series: 'ibmad_port_link_downed_saturated{instance="a",guid="0x1",port="3"}', values: 1x9}
      - {series: 'ibmad_port_link_downed_total{instance="a",guid="0x9",port="1"}', values: 0+1x9}
      - {series: 'ibmad_port_info{instance="a",guid="0x9",port="1",node="gpu7",peer_guid="0x1",peer_port="3",peer_node="leaf1"}', values: 1x9}
    alert_rule_test:
      - eval_time: 9m
        alertname: InfiniBandCableFlapping
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, guid: "0x9", port: "1"}
            exp_annotations: {summary: The link went down more than 3 times in an hour., where: gpu7 port 1 to leaf1 port 3}

  - name: each other rule fires for the bad port or exporter, and not for the good one
    interval: 1m
    input_series:
      - {series: 'ibmad_cable_up{instance="a",guid="bad"}', values: 1x20}
      - {series: 'ibmad_cable_up{instance="a",guid="good"}', values: 1x20}
      - {series: 'ibmad_port_link_downed_total{instance="a",guid="bad"}', values: 0+1x20}
      - {series: 'ibmad_port_link_downed_total{instance="a",guid="far end of bad"}', values: 0+1x20}
      - {series: 'ibmad_port_link_downed_total{instance="a",guid="good"}', values: 0x9 2x10}
      - {series: 'ibmad_cable_degraded{instance="a",guid="bad"}', values: 1x20}
      - {series: 'ibmad_cable_degraded{instance="a",guid="good"}', values: 0x20}
      - {series: 'ibmad_cable_active{instance="a",guid="bad"}', values: 0x20}
      - {series: 'ibmad_cable_active{instance="a",guid="good"}', values: 0x2 1x17}
      - {series: 'ibmad_port_miscabled{instance="a",guid="bad"}', values: 1x20}
      - {series: 'ibmad_port_miscabled{instance="a",guid="good"}', values: 0x20}
      - {series: 'ibmad_port_symbol_errors_total{instance="a",guid="bad"}', values: 0+50x20}
      - {series: 'ibmad_port_rcv_errors_total{instance="a",guid="bad"}', values: 0+50x20}
      - {series: 'ibmad_port_symbol_errors_total{instance="a",guid="good"}', values: 9000x20}
      - {series: 'ibmad_port_bit_error_limit_ratio{instance="a",guid="bad"}', values: 7x20}
      - {series: 'ibmad_port_bit_error_limit_ratio{instance="a",guid="good"}', values: 0.5x20}
      - {series: 'ibmad_port_module_alarm{instance="a",guid="bad"}', values: 1x20}
      - {series: 'ibmad_port_module_alarm{instance="a",guid="good"}', values: 0x20}
      - {series: 'ibmad_port_link_downed_saturated{instance="b",guid="bad"}', values: 1x20}
      - {series: 'ibmad_port_rcv_errors_saturated{instance="b",guid="bad"}', values: 1x20}
      - {series: 'ibmad_subnet_masters{instance="a"}', values: 1x20}
      - {series: 'ibmad_subnet_masters{instance="b"}', values: 0x20}
      - {series: 'ibmad_subnet_master_changes_total{instance="a"}', values: 0x9 1x10}
      - {series: 'ibmad_subnet_master_changes_total{instance="b"}', values: 0x9 1x10}
      - {series: 'ibmad_sweep_failed_ports{instance="a"}', values: 4x20}
      - {series: 'ibmad_sweep_failed_ports{instance="blind"}', values: 4000x20}
      - {series: 'ibmad_monitor_up{instance="a"}', values: 1x20}
      - {series: 'ibmad_monitor_up{instance="blind"}', values: 0x20}
      - {series: 'ibmad_monitor_up{instance="gone"}', values: 1 1 stale}
    promql_expr_test:
      - expr: count by (alertname, instance, guid) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {value: 1, labels: '{alertname="InfiniBandCableFlapping",instance="a",guid="bad"}'}
          - {value: 1, labels: '{alertname="InfiniBandLinkDegraded",instance="a",guid="bad"}'}
          - {value: 1, labels: '{alertname="InfiniBandLinkInactive",instance="a",guid="bad"}'}
          - {value: 1, labels: '{alertname="InfiniBandMiscabled",instance="a",guid="bad"}'}
          - {value: 1, labels: '{alertname="InfiniBandLinkErrors",instance="a",guid="bad"}'}
          - {value: 1, labels: '{alertname="InfiniBandBitErrors",instance="a",guid="bad"}'}
          - {value: 1, labels: '{alertname="InfiniBandModuleAlarm",instance="a",guid="bad"}'}
          - {value: 1, labels: '{alertname="InfiniBandCounterSaturated",instance="b",guid="bad"}'}
          - {value: 1, labels: '{alertname="InfiniBandSubnetManager",instance="b"}'}
          - {value: 1, labels: '{alertname="InfiniBandMasterChanged",instance="a"}'}
          - {value: 1, labels: '{alertname="InfiniBandPortsUnread",instance="a"}'}
          - {value: 1, labels: '{alertname="InfiniBandUnwatched",instance="blind"}'}
          - {value: 1, labels: '{alertname="InfiniBandUnwatched",instance="gone"}'}
