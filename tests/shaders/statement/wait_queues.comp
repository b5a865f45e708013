// args: -V
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_QCOM_multiple_wait_queues : require
void main()
{
    [[multiple_wait_queuesQCOM(2)]] // warning: not passed on
    for (int i = 0; i < 4; i++) {}
}
