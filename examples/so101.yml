# An SO-101's description. Copy Simulation/SO101 of TheRobotStudio's SO-ARM100 repository beside this file.
model: SO101/so101_new_calib.urdf
tool: gripper_frame_link
home: [0, -0.4, 0.35, 1.62, 0]
