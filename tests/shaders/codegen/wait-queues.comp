// args: -V --target-env vulkan1.3
// has: OpCapability MultipleWaitQueuesQCOM
// has: OpLoopMerge %\w+ %\w+ MultipleWaitQueuesQCOM 2
#version 460
#extension GL_QCOM_multiple_wait_queues : require
void main()
{
    [[multiple_wait_queuesQCOM(2)]] for (int i = 0; i < 4; i++) {}
}
